/* The part of a material's form that says how it behaves in a level. */
#include "panels/tool_parts.h"

struct _EdMaterialTraits {
    GtkGrid parent;
    GtkWidget *flow, *friction, *viscosity, *anchor, *indestructible, *glows, *density;
};

G_DEFINE_FINAL_TYPE(EdMaterialTraits, ed_material_traits, GTK_TYPE_GRID)

static void show_fields(EdMaterialTraits *self)
{
    guint flow = selected_in(self->flow);
    gtk_widget_set_visible(self->friction, flow != SKERRY_FLOW_LIQUID);
    gtk_widget_set_visible(self->viscosity, flow != SKERRY_FLOW_NONE);
    gtk_widget_set_visible(self->anchor, flow == SKERRY_FLOW_NONE);
    gtk_widget_set_visible(self->indestructible, flow == SKERRY_FLOW_NONE);
}

void material_traits_show(EdMaterialTraits *self, const skerry_material *m)
{
    g_object_set(self->flow, "selected", (guint)m->flow, NULL);
    g_object_set(self->density, "value", m->density, NULL);
    g_object_set(self->friction, "value", m->friction, NULL);
    g_object_set(self->viscosity, "value", m->viscosity, NULL);
    g_object_set(self->glows, "active", m->glows, NULL);
    g_object_set(self->anchor, "active", m->anchor, NULL);
    g_object_set(self->indestructible, "active", m->indestructible, NULL);
    show_fields(self);
}

static double read_number(GtkWidget *field)
{
    gtk_spin_button_update(GTK_SPIN_BUTTON(field));
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(field));
}

static bool is_checked(GtkWidget *button)
{
    return gtk_widget_get_visible(button) && gtk_check_button_get_active(GTK_CHECK_BUTTON(button));
}

void material_traits_read(EdMaterialTraits *self, skerry_material *m)
{
    skerry_flow flow = (skerry_flow)selected_in(self->flow);
    /* One that neither flows nor is solid, such as a backdrop, stays so. */
    m->solid = flow == m->flow ? m->solid : flow == SKERRY_FLOW_NONE;
    m->flow = flow;
    m->density = read_number(self->density);
    m->friction = read_number(self->friction);
    m->viscosity = flow == SKERRY_FLOW_NONE ? 0 : read_number(self->viscosity);
    m->glows = is_checked(self->glows);
    m->anchor = is_checked(self->anchor);
    m->indestructible = is_checked(self->indestructible);
}

static void ed_material_traits_class_init(EdMaterialTraitsClass *class)
{
    USE_TEMPLATE(class, "material_traits");
    ADD_CHILD(class, EdMaterialTraits, flow);
    ADD_CHILD(class, EdMaterialTraits, density);
    ADD_CHILD(class, EdMaterialTraits, friction);
    ADD_CHILD(class, EdMaterialTraits, viscosity);
    ADD_CHILD(class, EdMaterialTraits, glows);
    ADD_CHILD(class, EdMaterialTraits, anchor);
    ADD_CHILD(class, EdMaterialTraits, indestructible);
    ADD_HANDLER(class, show_fields);
}

static void ed_material_traits_init(EdMaterialTraits *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
