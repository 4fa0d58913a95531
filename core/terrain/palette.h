/* The colours of land and water, for maps and meshes alike. All are sRGB, from 0 to 1. */
#ifndef SK_TERRAIN_PALETTE_H
#define SK_TERRAIN_PALETTE_H

#include "terrain/terrain.h"

/* Green at the shore, or at the lowest point of a map with no sea; tan at the highest. */
sk_vec3 sk_land_color(const sk_terrain *terrain, double height);

/* Blue, and the deeper the darker. */
sk_vec3 sk_water_color(const sk_terrain *terrain, double height);

/* What lies under the water: sand, then slate. */
sk_vec3 sk_seabed_color(const sk_terrain *terrain, double height);

static inline uint8_t sk_color_byte(double channel)
{
    return (uint8_t)(sk_clamp(channel, 0, 1) * 255 + 0.5);
}

static inline void sk_store_color(sk_vec3 color, uint8_t bytes[3])
{
    bytes[0] = sk_color_byte(color.x);
    bytes[1] = sk_color_byte(color.y);
    bytes[2] = sk_color_byte(color.z);
}

/* Of walls, the base and bare stone, in sRGB. */
#define SK_SIDE_COLOR ((sk_vec3){0.45, 0.39, 0.33})

#endif
