/* Times the editor's main thread, in a real window on the given world. For a dab of each
 * brush and then for a step of the sea's slider, it prints the median and the slowest, in ms. */
#include "panels/tools.h"
#include "views/canvas.h"
#include "widgets.h"

enum { STEPS = 101, SETTLING_MS = 1500, PAUSE_MS = 16 };

static const char *const BRUSHES[] = {"raise", "smooth", "flatten", "erode"};

static void run_for(int milliseconds)
{
    for (gint64 end = g_get_monotonic_time() + 1000L * milliseconds; g_get_monotonic_time() < end;)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(500);
}

static void dab(editor *e, int step)
{
    double middle = (double)e->document->layout.dims[0] / 2;
    tools_stroke_to(e, (double[]){middle + 9 * (step - STEPS / 2.0), middle, 0}, 0);
    tools_end_stroke(e);
}

static void slide(editor *e, int step)
{
    gtk_adjustment_set_value(widget(e, "sea_level"), (step + 1) * e->document->info.highest / 400);
}

static int compare(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

/* Readers are waited for first, or the step would only be queued. The upload is counted. */
static void measure(editor *e, void (*take)(editor *e, int step))
{
    double times[STEPS];
    for (int step = 0; step < STEPS; step++) {
        for (run_for(PAUSE_MS); e->document->readers->len; run_for(1))
            continue;
        gint64 start = g_get_monotonic_time();
        take(e, step);
        canvas_make_current(e);
        heights_upload(&e->canvas->heights, e->document);
        times[step] = (double)(g_get_monotonic_time() - start) / 1000;
    }
    qsort(times, STEPS, sizeof *times, compare);
    printf("%.3f %.3f\n", times[STEPS / 2], times[STEPS - 1]);
}

int main(int count, char **words)
{
    g_autoptr(AdwApplication) application =
        adw_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    if (count != 2 || !g_application_register(G_APPLICATION(application), NULL, NULL))
        return 2;
    editor *e = editor_create(GTK_APPLICATION(application), words[1]);
    while (e && e->is_starting)
        run_for(PAUSE_MS);
    if (!e || !e->document->path)
        return 1;
    run_for(SETTLING_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(BRUSHES); i++) {
        gtk_toggle_button_set_active(widget(e, BRUSHES[i]), TRUE);
        measure(e, dab);
    }
    measure(e, slide);
    editor_close(e);
    run_for(SETTLING_MS);
    return 0;
}
