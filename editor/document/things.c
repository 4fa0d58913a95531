#include "document/things.h"

#include <math.h>

static const double BALL_RESTITUTION = 0.3;

const char *thing_noun(skerry_event_type type)
{
    switch (type) {
    case SKERRY_EVENT_BALL: return "ball";
    case SKERRY_EVENT_BOX: return "box";
    case SKERRY_EVENT_CHARACTER: return "character";
    case SKERRY_EVENT_POUR: return "spring";
    default: return NULL;
    }
}

skerry_event thing_at(skerry_event_type type, const double point[2], double radius, double density)
{
    skerry_event thing = skerry_event_defaults(type);
    thing.x = point[0];
    thing.y = point[1];
    thing.radius = radius;
    thing.width = thing.height = 2 * radius;
    thing.density = density;
    thing.restitution = type == SKERRY_EVENT_BALL ? BALL_RESTITUTION : 0;
    thing.meets_bodies = type == SKERRY_EVENT_CHARACTER;
    return thing;
}

void thing_get_half(const skerry_event *thing, double half[2])
{
    half[0] = thing->type == SKERRY_EVENT_BOX ? thing->width / 2 : thing->radius;
    half[1] = thing->type == SKERRY_EVENT_BOX ? thing->height / 2 : thing->radius;
}

/* It is 0 or less within the thing. */
static double distance_to(const skerry_event *thing, const double point[2])
{
    double dx = fabs(point[0] - thing->x), dy = fabs(point[1] - thing->y);
    return thing->type == SKERRY_EVENT_BOX ? fmax(dx - thing->width / 2, dy - thing->height / 2)
                                           : hypot(dx, dy) - thing->radius;
}

size_t things_find(const skerry_script *setup, const double point[2], double reach)
{
    size_t found = setup->event_count;
    for (size_t i = 0; i < setup->event_count; i++) {
        double distance = fmax(distance_to(&setup->events[i], point), 0);
        if (distance <= reach) {
            found = i;
            reach = distance;
        }
    }
    return found;
}

size_t things_find_last(const skerry_script *setup, skerry_event_type type)
{
    for (size_t i = setup->event_count; i > 0; i--)
        if (setup->events[i - 1].type == type)
            return i - 1;
    return setup->event_count;
}

bool things_have_name(const skerry_script *setup, const char *name)
{
    for (size_t i = 0; i < setup->event_count; i++)
        if (g_strcmp0(setup->events[i].name, name) == 0)
            return true;
    return false;
}

char *things_free_name(const skerry_script *setup, skerry_event_type type)
{
    char *name = type == SKERRY_EVENT_POUR ? NULL : g_strdup(thing_noun(type));
    for (int number = 2; name && things_have_name(setup, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", thing_noun(type), number);
    }
    return name;
}
