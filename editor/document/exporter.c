#include "document/exporter.h"

#include "document/export_words.h"

G_DEFINE_FINAL_TYPE(EdExporter, ed_exporter, G_TYPE_OBJECT)

static export_plan *plan_for(const EdExporter *self, const char *path)
{
    return export_copy(&(export_plan){(export_kind)self->form->kind, (char *)path,
                                      meshing_get_choice(self->meshing),
                                      .given = export_form_get_options(self->form)});
}

static void follow_form(EdExporter *self)
{
    const EdDocument *d = self->document;
    if (!self->form->formats)
        return;
    g_autofree char *name = g_strconcat("out", export_form_get_extension(self->form), NULL);
    export_plan *plan = plan_for(self, name);
    g_autofree char *words = export_as_command(plan, d->path ? d->name : "world.skerry"),
                    *command = g_strconcat(words, d->path ? "" : "  # once it is saved", NULL);
    SET_TEXT(self, command, command);
    export_preview_show(self->preview, self->is_previewed ? plan : NULL);
    export_free(plan);
}

void exporter_recall(EdExporter *self)
{
    export_plan *last = export_recall(self->document->world);
    export_form_fill(self->form, last);
    export_free(last);
}

static void confirm(EdExporter *self, const export_plan *plan)
{
    g_autofree char *summary = word_export(plan), *details = word_details(plan);
    if (details)
        g_signal_emit_by_name(self, "exported", summary, details);
    else
        document_tell(self->document, "%s", summary);
}

static void tell_of_export(task *t)
{
    const export_plan *plan = t->data;
    g_autofree char *name = g_filename_display_basename(plan->path);
    if (t->status == SKERRY_OK)
        confirm(t->owner, plan);
    if (t->status == SKERRY_CANCELLED)
        document_tell(t->document, "%s was not written", name);
    files_end_export(ED_EXPORTER(t->owner)->files, t->status == SKERRY_OK);
}

static skerry_status write_files(task *t)
{
    return export_write(t->data, t);
}

static void start_exporting(void *owner, void *plan)
{
    static const task_kind EXPORTING = {TASK_COPIES, "Exporting",    "Cannot Export",
                                        write_files, tell_of_export, .free_data = export_free};
    EdExporter *self = owner;
    export_remember(plan, self->document->world);
    self->path_is_chosen = true;
    task_start(&EXPORTING, self->document, self, export_copy(plan));
}

static void queue_export(EdExporter *self, export_plan *plan)
{
    files_begin_export(self->files);
    document_then(self->document, start_exporting, self, plan, export_free);
}

void exporter_write(EdExporter *self, const char *path)
{
    queue_export(self, plan_for(self, path));
}

bool exporter_repeat(EdExporter *self)
{
    export_plan *last = self->path_is_chosen ? export_recall(self->document->world) : NULL;
    if (!last)
        return false;
    last->meshing = meshing_get_choice(self->meshing);
    queue_export(self, last);
    return true;
}

static void forget_world(EdExporter *self)
{
    self->path_is_chosen = false;
}

static void constructed(GObject *object)
{
    EdExporter *self = ED_EXPORTER(object);
    G_OBJECT_CLASS(ed_exporter_parent_class)->constructed(object);
    self->form = g_object_new(ED_TYPE_EXPORT_FORM, "document", self->document, NULL);
    self->preview = g_object_new(ED_TYPE_EXPORT_PREVIEW, "document", self->document, NULL);
    LISTEN(self->document, "loaded", forget_world, self);
    LISTEN(self->form, "changed", follow_form, self);
    LISTEN(self, "notify::is-previewed", follow_form, self);
}

static void finalize(GObject *object)
{
    g_object_unref(ED_EXPORTER(object)->form);
    g_object_unref(ED_EXPORTER(object)->preview);
    G_OBJECT_CLASS(ed_exporter_parent_class)->finalize(object);
}

static void ed_exporter_class_init(EdExporterClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdExporter, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdExporter, files, ED_TYPE_FILES);
    ADD_MODEL(class, EdExporter, meshing, ED_TYPE_MESHING);
    ADD_SETTING(class, EdExporter, is_previewed);
    ADD_STATE(class, EdExporter, command);
    ADD_SIGNAL(class, "exported", 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void ed_exporter_init(EdExporter *self)
{
    (void)self;
}
