/* What stands behind the public skerry_physics. */
#ifndef SK_BOX2D_PHYSICS_H
#define SK_BOX2D_PHYSICS_H

#include "box2d/adapter.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/vector.h"

#include <assert.h>
#include <skerry/level.h>

#define SK_FARTHEST_BODY 1e6
#define SK_SMALLEST_BODY 0.1
#define SK_LARGEST_BODY 1e4
#define SK_STRONGEST_GRAVITY 1e3

typedef struct sk_body_slot {
    sk_b2_body *body; /* NULL while the slot is free. */
    uint32_t generation, next_free;
} sk_body_slot;

struct skerry_physics {
    uint64_t identity;
    sk_b2_world *world;
    double pixels_per_meter;
    SK_ARRAY(sk_body_slot) slots;
    uint32_t first_free; /* Equal to the count of slots if none is free. */
    bool owns_world;
    /* Destroying a fixture calls the world's listener without locking the world. */
    bool is_changing;
};

typedef SK_ARRAY(sk_b2_shape) sk_b2_shapes;

/* Comes first in every call that changes the world. Makes room for `bodies` more links. */
skerry_status sk_physics_prepare(skerry_physics *physics, size_t bodies, skerry_error *error);

/* These three cannot fail after sk_physics_prepare. */
skerry_link sk_physics_add_static(skerry_physics *physics, double x, double y);
skerry_link sk_physics_add_dynamic(skerry_physics *physics, const skerry_motion *motion,
                                   const sk_b2_shape *shapes, size_t count, sk_b2_mass mass,
                                   bool bullet);
void sk_physics_remove(skerry_physics *physics, skerry_link link);

skerry_status sk_check_motion(const skerry_motion *motion, skerry_error *error);

skerry_fixture sk_fixture_in_pixels(const skerry_fixture *in_meters, double pixels_per_meter);

/* A rectangle between two corners, in metres. */
sk_b2_shape sk_box_shape(double left, double top, double right, double bottom, double friction);

/* A game's table may hold any numbers. These are safe to hand to Box2D. */
static inline double sk_friction_of(const skerry_material *material)
{
    return sk_clamp(material->friction, 0, 1e6);
}

static inline double sk_density_of(const skerry_material *material)
{
    return sk_clamp(material->density, 1e-6, 1e6);
}

/* A body's place and turn, for going between its own axes and the map's. */
typedef struct sk_pose {
    sk_vec3 at;
    double cosine, sine;
} sk_pose;

static inline sk_pose sk_pose_of(const skerry_motion *motion)
{
    return (sk_pose){{motion->x, motion->y, 0}, cos(motion->angle), sin(motion->angle)};
}

static inline sk_vec3 sk_to_map(const sk_pose *pose, sk_vec3 own)
{
    return (sk_vec3){pose->at.x + pose->cosine * own.x - pose->sine * own.y,
                     pose->at.y + pose->sine * own.x + pose->cosine * own.y, 0};
}

static inline sk_vec3 sk_to_body(const sk_pose *pose, sk_vec3 point)
{
    sk_vec3 way = sk_sub(point, pose->at);
    return (sk_vec3){pose->cosine * way.x + pose->sine * way.y,
                     pose->cosine * way.y - pose->sine * way.x, 0};
}

#endif
