/* Showing a caller what is in a world, in pixels. */
#include "box2d/physics.h"

typedef struct survey {
    const skerry_physics_visitor *visitor;
    double scale;
} survey;

static void scale_points(double (*points)[2], size_t count, double scale)
{
    for (size_t i = 0; i < count; i++) {
        points[i][0] *= scale;
        points[i][1] *= scale;
    }
}

skerry_fixture sk_fixture_in_pixels(const skerry_fixture *in_meters, double pixels_per_meter)
{
    skerry_fixture fixture = *in_meters;
    scale_points(fixture.points, fixture.point_count, pixels_per_meter);
    scale_points(fixture.ghosts, 2, pixels_per_meter);
    fixture.radius *= pixels_per_meter;
    return fixture;
}

static void show_fixture(void *user, const skerry_fixture *in_meters)
{
    const survey *s = user;
    skerry_fixture fixture = sk_fixture_in_pixels(in_meters, s->scale);
    s->visitor->fixture(s->visitor->user, &fixture);
}

static void show_contact(void *user, const double point[2], const double normal[2])
{
    const survey *s = user;
    s->visitor->contact(s->visitor->user, (double[]){point[0] * s->scale, point[1] * s->scale},
                        normal);
}

void skerry_physics_visit(const skerry_physics *physics, const skerry_physics_visitor *visitor)
{
    sk_b2_visit(physics->world,
                &(skerry_physics_visitor){visitor->fixture ? show_fixture : NULL,
                                          visitor->contact ? show_contact : NULL,
                                          &(survey){visitor, physics->pixels_per_meter}});
}
