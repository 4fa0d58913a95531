/* Times the editor from a move of the pointer to the end of the frame that shows it, in a real
 * window on the given world. For the Map and then the Surface view, it prints the median, the 95th
 * percentile and the slowest, in ms: of a stroke's moves, and of the presses that begin strokes. */
#include "window.h"

enum { MOVES = 61, PRESSES = 21, PAUSE_MS = 4, LONGEST_PAUSE_MS = 400, SETTLING_MS = 1500 };

typedef struct bench {
    EdWindow *window;
    GtkWidget *area;
    GObject *drag;
    bool is_drawn, is_shown; /* Since the edit was made. */
} bench;

static void run_for(int milliseconds)
{
    for (gint64 end = g_get_monotonic_time() + 1000L * milliseconds; g_get_monotonic_time() < end;)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(200);
}

static void settle(const bench *b)
{
    for (run_for(SETTLING_MS); b->window->document->tasks->len; run_for(SETTLING_MS))
        continue;
}

/* A frame that is drawn while the edit still waits in the queue does not count. */
static gboolean note_drawing(GSignalInvocationHint *hint, guint count, const GValue *values,
                             void *user)
{
    (void)hint, (void)count;
    bench *b = user;
    b->is_drawn |= g_value_get_object(values) == b->area && document_is_calm(b->window->document);
    return TRUE;
}

static void note_painting(bench *b)
{
    b->is_shown = b->is_drawn;
}

static double time_signal(bench *b, const char *signal, double x, double y)
{
    gint64 start = g_get_monotonic_time();
    b->is_drawn = b->is_shown = false;
    g_signal_emit_by_name(b->drag, signal, x, y);
    while (!b->is_shown)
        g_main_context_iteration(NULL, TRUE);
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static int compare(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void print_times(double *times, size_t count)
{
    qsort(times, count, sizeof *times, compare);
    printf("%.1f %.1f %.1f\n", times[count / 2], times[count * 95 / 100 - 1], times[count - 1]);
    fflush(stdout);
}

/* The pauses between strokes differ, so that presses meet the background work at every stage. */
static void measure(bench *b)
{
    double moves[MOVES], presses[PRESSES], width = gtk_widget_get_width(b->area),
                                           height = gtk_widget_get_height(b->area);
    settle(b);
    time_signal(b, "drag-begin", 0.35 * width, 0.5 * height);
    for (int i = 0; i < MOVES; i++) {
        run_for(PAUSE_MS);
        moves[i] = time_signal(b, "drag-update", 0.3 * width * (i + 1) / MOVES, 0);
    }
    for (int i = 0; i < PRESSES; i++) {
        g_signal_emit_by_name(b->drag, "drag-end", 0.0, 0.0);
        run_for(LONGEST_PAUSE_MS * (i + 1) / PRESSES);
        presses[i] =
            time_signal(b, "drag-begin", (0.35 + 0.3 * i / PRESSES) * width, 0.55 * height);
    }
    g_signal_emit_by_name(b->drag, "drag-end", 0.0, 0.0);
    print_times(moves, MOVES);
    print_times(presses, PRESSES);
}

static GObject *find_drag(GtkWidget *area)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(area);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller))
            return controller; /* The area keeps it. */
    }
    return NULL;
}

int main(int count, char **words)
{
    g_autoptr(AdwApplication) application =
        adw_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    if (count != 2 || !g_application_register(G_APPLICATION(application), NULL, NULL))
        return 2;
    EdWindow *w = window_open(GTK_APPLICATION(application), words[1]);
    while (w && (w->files->is_starting || w->awaits_frame))
        run_for(PAUSE_MS);
    if (!w || !w->document->path)
        return 1;
    GtkWidget *area = GTK_WIDGET(w->canvas->area);
    bench b = {w, area, .drag = find_drag(area)};
    g_signal_add_emission_hook(g_signal_lookup("render", GTK_TYPE_GL_AREA), 0, note_drawing, &b,
                               NULL);
    g_signal_connect_data(gtk_widget_get_frame_clock(area), "after-paint",
                          G_CALLBACK(note_painting), &b, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    measure(&b);
    view_options_show(w->view_options, VIEW_SURFACE);
    toolbox_take(w->toolbox, find_tool("Raise"));
    measure(&b);
    window_close(w);
    run_for(SETTLING_MS);
    return 0;
}
