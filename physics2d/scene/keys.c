#include "scene/keys.h"

#include "box2d/physics.h"
#include "files/shape_files.h"
#include "queries/queries.h"

#define MOST_STEPS 1e7
#define FARTHEST_BRUSH 1e11

static const char *const FRAGMENT_SHAPES[] = {"rectangles", "polygons", NULL};
static const char *const TYPES[] = {"carve",     "deposit", "explode", "ball",     "box",
                                    "character", "walk",    "probe",   "sweep",    "ray",
                                    "grab",      "drag",    "release", "settings", NULL};

/* clang-format off */
#define SETTING(owner, key, ...) {#key, offsetof(owner, options.key), .kind = __VA_ARGS__}
#define NEEDS(key, ...) {#key, offsetof(skerry_event, key), .is_required = true, .kind = __VA_ARGS__}
#define TAKES(key, ...) {#key, offsetof(skerry_event, key), .kind = __VA_ARGS__}
#define BETWEEN(least, most) SK_NUMBER, .low = (least), .high = (most)
#define WITHIN(most) BETWEEN(-(most), most)
#define COUNT(least, most) SK_WHOLE_NUMBER, .low = (least), .high = (most)
#define SETTINGS(owner) \
    SETTING(owner, shape, SK_CHOICE, .choices = sk_shape_names), \
    SETTING(owner, tolerance, BETWEEN(0, 1e3)), \
    SETTING(owner, gravity, WITHIN(SK_STRONGEST_GRAVITY)), \
    SETTING(owner, detach, SK_FLAG), \
    SETTING(owner, settle, SK_FLAG), \
    SETTING(owner, fragment_shape, SK_CHOICE, .choices = FRAGMENT_SHAPES), \
    SETTING(owner, max_fixtures, COUNT(1, 1e9)), \
    SETTING(owner, min_fragment, COUNT(0, 1e12)), \
    SETTING(owner, chunk_size, COUNT(0, SKERRY_MAX_LEVEL_SIDE)), \
    SETTING(owner, max_rebuilds, COUNT(0, 1e9)), \
    SETTING(owner, max_vertices, COUNT(0, 1e9))
/* clang-format on */

const sk_member sk_script_keys[] = {
    {"steps", offsetof(skerry_script, steps), COUNT(0, MOST_STEPS), .is_required = true},
    {"events", .kind = SK_OTHER},
    SETTINGS(skerry_script),
    {0}};

#define TYPE NEEDS(type, SK_CHOICE, .choices = TYPES)
#define EVENT TYPE, TAKES(step, COUNT(0, 1e15))
#define NAMED EVENT, NEEDS(name, SK_TEXT)
#define PLACE(most) NEEDS(x, WITHIN(most)), NEEDS(y, WITHIN(most))
#define DISC(most) PLACE(most), NEEDS(radius, BETWEEN(0, most))
#define LINE(most) TAKES(dx, WITHIN(most)), TAKES(dy, WITHIN(most))
#define SIZE(key) NEEDS(key, BETWEEN(SK_SMALLEST_BODY, SK_LARGEST_BODY))
#define BODY                                                                                       \
    TAKES(vx, WITHIN(SK_FARTHEST_BODY)), TAKES(vy, WITHIN(SK_FARTHEST_BODY)),                      \
        TAKES(friction, BETWEEN(0, 1e6)), TAKES(restitution, BETWEEN(0, 1)),                       \
        TAKES(bullet, SK_FLAG)

const sk_member sk_event_type_key[] = {TYPE, {0}};

static const sk_member CARVE[] = {EVENT, DISC(FARTHEST_BRUSH), LINE(FARTHEST_BRUSH), {0}};
static const sk_member DEPOSIT[] = {
    EVENT, DISC(FARTHEST_BRUSH), LINE(FARTHEST_BRUSH), TAKES(material, SK_TEXT), {0}};
static const sk_member EXPLODE[] = {
    EVENT, DISC(FARTHEST_BRUSH), NEEDS(speed, BETWEEN(0, SK_FARTHEST_BODY)), {0}};
static const sk_member BALL[] = {NAMED, PLACE(SK_FARTHEST_BODY), SIZE(radius), BODY, {0}};
static const sk_member BOX[] = {NAMED, PLACE(SK_FARTHEST_BODY), SIZE(width), SIZE(height), BODY,
                                {0}};
static const sk_member CHARACTER[] = {
    NAMED, PLACE(SK_FARTHEST_BODY), TAKES(radius, BETWEEN(1, 1e3)), {0}};
static const sk_member WALK[] = {NAMED, TAKES(direction, WITHIN(1)), TAKES(jump, SK_FLAG), {0}};
static const sk_member PROBE[] = {NAMED, DISC(SK_FARTHEST_QUERY), {0}};
static const sk_member SWEEP[] = {NAMED, DISC(SK_FARTHEST_QUERY), LINE(SK_FARTHEST_QUERY), {0}};
static const sk_member RAY[] = {NAMED, PLACE(SK_FARTHEST_QUERY), LINE(SK_FARTHEST_QUERY), {0}};
static const sk_member HAND[] = {EVENT, PLACE(SK_FARTHEST_BODY), {0}};
static const sk_member RELEASE[] = {EVENT, {0}};
static const sk_member CHANGE[] = {EVENT, SETTINGS(skerry_event), {0}};

const sk_member *sk_event_keys(skerry_event_type type)
{
    static const sk_member *const KEYS[] = {CARVE, DEPOSIT, EXPLODE, BALL, BOX,  CHARACTER, WALK,
                                            PROBE, SWEEP,   RAY,     HAND, HAND, RELEASE,   CHANGE};
    return KEYS[type];
}

skerry_status sk_check_event(const skerry_event *event, const sk_blame *blame)
{
    SK_TRY(sk_check_members(sk_event_type_key, event, blame));
    return sk_check_members(sk_event_keys(event->type), event, blame);
}
