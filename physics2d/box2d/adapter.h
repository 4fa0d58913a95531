/* All that Skerry asks of Box2D. Units are metres.
 *
 * Box2D's asserts abort the process. So polygons and masses are worked out by Skerry and set as
 * they are, which passes by the code that asserts on thin or distant shapes. What is left for
 * callers: numbers are finite, polygons convex with a positive area, and the world is not locked.
 */
#ifndef SK_BOX2D_ADAPTER_H
#define SK_BOX2D_ADAPTER_H

#include <skerry/physics.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct b2World sk_b2_world;
typedef struct b2Body sk_b2_body;
typedef struct b2Fixture sk_b2_fixture;

enum { SK_B2_CIRCLE = 1, SK_B2_EDGE = 2, SK_B2_MOST_POINTS = 8 };

/* About its body's origin. Unused points are 0. */
typedef struct sk_b2_shape {
    int point_count; /* SK_B2_CIRCLE, SK_B2_EDGE, or the corners of a polygon. */
    float friction;
    float points[SK_B2_MOST_POINTS][2];
    float ghosts[2][2]; /* Before and after an edge. */
    float radius, restitution;
} sk_b2_shape;

typedef struct sk_b2_mass {
    float mass, inertia; /* About the body's origin, which is its centre of mass. Both positive. */
    float density;       /* Only in case the world's owner has the mass worked out again. */
} sk_b2_mass;

/* NULL when memory runs out. */
sk_b2_world *sk_b2_create_world(float gravity);
void sk_b2_destroy_world(sk_b2_world *world);

/* A world is locked while it steps, and so in its callbacks. */
bool sk_b2_is_locked(const sk_b2_world *world);
void sk_b2_step(sk_b2_world *world, float seconds);
skerry_physics_counts sk_b2_count(const sk_b2_world *world);

float sk_b2_get_gravity(const sk_b2_world *world);
void sk_b2_set_gravity(sk_b2_world *world, float gravity);
void sk_b2_visit(const sk_b2_world *world, const skerry_physics_visitor *visitor);

sk_b2_body *sk_b2_create_static(sk_b2_world *world, float x, float y);
sk_b2_body *sk_b2_create_dynamic(sk_b2_world *world, const skerry_motion *motion,
                                 const sk_b2_shape *shapes, size_t count, sk_b2_mass mass,
                                 bool bullet);
void sk_b2_destroy_body(sk_b2_body *body);

skerry_motion sk_b2_get_motion(const sk_b2_body *body);
void sk_b2_set_motion(sk_b2_body *body, const skerry_motion *motion);

/* The dynamic or kinematic body that is enabled and comes after `body` or, with NULL, first. */
sk_b2_body *sk_b2_next_moving(sk_b2_world *world, sk_b2_body *body);

/* Of any body, whose origin need not be its centre of mass. A kinematic one has no mass. */
typedef struct sk_b2_inertia {
    skerry_motion centre;
    double mass, inertia;
} sk_b2_inertia;

sk_b2_inertia sk_b2_get_inertia(const sk_b2_body *body);

/* Shows the body's fixtures, but for sensors. */
void sk_b2_visit_solids(const sk_b2_body *body, const skerry_physics_visitor *visitor);

/* Adds to the body's speeds. It wakes one that sleeps, but lets one that is awake drop off. */
void sk_b2_nudge(sk_b2_body *body, float vx, float vy, float spin);

/* Acts in the next step, unless the body sleeps. */
void sk_b2_apply_force(sk_b2_body *body, float x, float y, float torque);

typedef void sk_b2_near_fn(void *user, sk_b2_body *body, const skerry_fixture *fixture);

/* Shows the circles and polygons of moving bodies that may be within reach, but for sensors. */
void sk_b2_visit_near(sk_b2_world *world, float x, float y, float reach, sk_b2_near_fn *show,
                      void *user);

/* What a body of one fixture is made of. The size and the motion are left zero. */
skerry_body_options sk_b2_get_make(const sk_b2_body *body);

/* The bodies that Box2D would pair with a new one of these bounds, but for those under half its
 * size. One of several fixtures counts by the newest. */
size_t sk_b2_count_crowd(const sk_b2_world *world, float x, float y, float half_width,
                         float half_height);

/* Adds a fixture to a static body, and wakes the bodies that the fixture overlaps. */
sk_b2_fixture *sk_b2_add_fixture(sk_b2_body *body, const sk_b2_shape *shape);

/* Wakes the bodies that touched the fixture. */
void sk_b2_destroy_fixture(sk_b2_fixture *fixture);

/* The edge keeps its contacts. */
void sk_b2_move_ghosts(sk_b2_fixture *edge, const sk_b2_shape *shape);

#ifdef __cplusplus
}
#endif
#endif
