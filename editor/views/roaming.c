/* The keys that walk and fly, the clock that they move by, and the hint of them. */
#include "views/canvas.h"
#include "views/navigation.h"

enum { AHEAD, BACK, LEFT, RIGHT, UP, DOWN, TURN_LEFT, TURN_RIGHT, HURRY };
enum { HINT_SECONDS = 7 };

static const double LONGEST_FRAME = 0.25; /* In seconds. After a stall it does not leap. */

static const struct {
    guint key, does;
} KEYS[] = {{GDK_KEY_w, AHEAD},        {GDK_KEY_Up, AHEAD},         {GDK_KEY_s, BACK},
            {GDK_KEY_Down, BACK},      {GDK_KEY_a, LEFT},           {GDK_KEY_d, RIGHT},
            {GDK_KEY_Left, TURN_LEFT}, {GDK_KEY_Right, TURN_RIGHT}, {GDK_KEY_e, UP},
            {GDK_KEY_Page_Up, UP},     {GDK_KEY_q, DOWN},           {GDK_KEY_Page_Down, DOWN},
            {GDK_KEY_Shift_L, HURRY},  {GDK_KEY_Shift_R, HURRY}};

static const char *const HINTS[] = {
    [CAMERA_WALK] = "<b>W A S D</b> walk    <b>Drag</b> looks    <b>Shift</b> hurries    "
                    "<b>Esc</b> leaves",
    [CAMERA_FLY] = "<b>W A S D</b> fly    <b>E Q</b> up and down    <b>Drag</b> looks    "
                   "<b>Shift</b> hurries    <b>Esc</b> leaves"};

static float either(guint held, guint more, guint less)
{
    return (float)(held >> more & 1) - (float)(held >> less & 1);
}

static gboolean tick(GtkWidget *canvas, GdkFrameClock *clock, void *unused)
{
    (void)clock, (void)unused;
    EdCanvas *self = ED_CANVAS(canvas);
    roaming *r = &self->roaming;
    guint keys = r->held | r->tapped;
    gint64 now = g_get_monotonic_time();
    steering asked = {either(keys, AHEAD, BACK), either(keys, RIGHT, LEFT), either(keys, UP, DOWN),
                      either(keys, TURN_RIGHT, TURN_LEFT), keys >> HURRY & 1};
    bool goes_on = !self->document->is_closed;
    if (goes_on) {
        double seconds =
            CLAMP((double)(now - r->moved_at) / G_USEC_PER_SEC, 1.0 / 240, LONGEST_FRAME);
        goes_on =
            navigation_steer(self->views[VIEW_SURFACE], asked, seconds) || r->held & ~(1U << HURRY);
        canvas_refresh(self);
    }
    r->tapped = 0;
    r->moved_at = now;
    r->ticker = goes_on ? r->ticker : 0;
    return goes_on;
}

void roaming_wake(EdCanvas *self)
{
    if (self->roaming.ticker || self->view_options->camera == CAMERA_ORBIT)
        return;
    self->roaming.moved_at = g_get_monotonic_time();
    self->roaming.ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick, NULL, NULL);
}

static guint bit_of(guint key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (KEYS[i].key == gdk_keyval_to_lower(key))
            return 1U << KEYS[i].does;
    return 0;
}

bool roaming_press_key(EdCanvas *self, guint key, GdkModifierType modifiers)
{
    roaming *r = &self->roaming;
    if (self->view_options->camera == CAMERA_ORBIT || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return false;
    if (key == GDK_KEY_Escape) {
        g_object_set(self->view_options, "camera", CAMERA_ORBIT, NULL);
        return true;
    }
    guint bit = bit_of(key);
    r->held |= bit;
    if (!bit || bit == 1U << HURRY)
        return false;
    r->tapped |= bit;
    roaming_wake(self);
    return true;
}

void roaming_release_key(EdCanvas *self, guint key)
{
    self->roaming.held &= ~bit_of(key);
}

static void hide_hint(void *user)
{
    EdCanvas *self = user;
    self->roaming.hint_timer = 0;
    gtk_widget_hide(GTK_WIDGET(self->hint));
}

void roaming_follow_camera(EdCanvas *self)
{
    guint chosen = self->view_options->camera;
    if (self->document->is_closed)
        return;
    if (!navigation_take_camera(self->views[VIEW_SURFACE])) {
        document_tell(self->document, "There is nothing here to walk on, so you fly");
        g_object_set(self->view_options, "camera", CAMERA_FLY, NULL);
        return;
    }
    g_clear_handle_id(&self->roaming.hint_timer, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self->hint), chosen != CAMERA_ORBIT);
    if (chosen == CAMERA_ORBIT) {
        self->roaming.held = 0;
    } else {
        gtk_label_set_markup(self->hint, HINTS[chosen]);
        self->roaming.hint_timer = g_timeout_add_once(1000 * HINT_SECONDS, hide_hint, self);
        canvas_take_focus(self);
    }
    canvas_refresh(self);
}
