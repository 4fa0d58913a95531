/* Sizes, and which way each shell faces. One with a negative volume is right only as a cavity,
 * so a ray along +x from a point on it asks whether the other shells wind round that point. */
#include "check/surface.h"
#include "support/memory.h"
#include "support/sets.h"

typedef struct shell {
    bool seen;
    sk_vec3 probe; /* A point within one of its triangles, and what its volume is measured from. */
    double volume;
    int64_t winding;
    uint32_t next_in_bin; /* Plus 1. */
} shell;

typedef struct geometry {
    const sk_judged_surface *surface;
    uint32_t *component_of; /* For each point. */
    /* For each triangle; NULL where no vertex is pinched, so shells are components. */
    uint32_t *shell_of;
    shell *shells;
    size_t shell_count;

    /* The inward shells, binned by their probes' y and z. */
    uint32_t *bins;
    size_t bins_across;
    sk_extent probed;
} geometry;

static void load_triangle(const sk_judged_surface *surface, size_t triangle, sk_vec3 corners[3])
{
    for (size_t i = 0; i < 3; i++)
        corners[i] = surface->points[surface->corners[3 * triangle + i]];
}

static shell *shell_of(const geometry *g, size_t triangle)
{
    return &g->shells[g->shell_of ? g->shell_of[triangle]
                                  : g->component_of[g->surface->corners[3 * triangle]]];
}

static void measure(geometry *g, skerry_verdict *verdict)
{
    /* Uneven weights keep a probe off the lines of a lattice. */
    static const sk_vec3 WEIGHTS = {0.2718281828, 0.3141592654, 0.4140125518};
    for (size_t t = 0; t < g->surface->triangle_count; t++) {
        sk_vec3 c[3];
        load_triangle(g->surface, t, c);
        shell *part = shell_of(g, t);
        if (!part->seen)
            *part = (shell){.seen = true, .probe = sk_combine(c, WEIGHTS)};
        sk_vec3 normal = sk_triangle_normal(c[0], c[1], c[2]);
        part->volume += sk_dot(sk_sub(c[0], part->probe), normal);
        verdict->area += sk_length(normal) / 2;
        verdict->zero_area_triangles += normal.x == 0 && normal.y == 0 && normal.z == 0;
    }
    for (size_t i = 0; i < g->shell_count; i++)
        verdict->volume += g->shells[i].volume / 6;
    sk_extent extent = sk_extent_empty();
    for (size_t i = 0; i < g->surface->point_count; i++)
        extent = sk_extend(extent, g->surface->points[i]);
    sk_vec3_store(extent.min, verdict->min);
    sk_vec3_store(extent.max, verdict->max);
}

static size_t bin_along(const geometry *g, double value, double low, double high)
{
    return (size_t)sk_clamp((value - low) / (high - low) * (double)g->bins_across, 0,
                            (double)g->bins_across - 1);
}

static size_t bin_column(const geometry *g, sk_vec3 point)
{
    return bin_along(g, point.y, g->probed.min.y, g->probed.max.y);
}

static size_t bin_row(const geometry *g, sk_vec3 point)
{
    return bin_along(g, point.z, g->probed.min.z, g->probed.max.z);
}

/* Which side of the edge the point is on, seen along x. It is worked out from the same end
 * whichever way the edge runs, so two triangles that share it never both claim a point. */
static int side_of_edge(sk_vec3 a, sk_vec3 b, sk_vec3 point)
{
    bool forward = a.y < b.y || (a.y == b.y && a.z < b.z);
    sk_vec3 from = forward ? a : b, to = forward ? b : a;
    bool left = (to.y - from.y) * (point.z - from.z) >= (to.z - from.z) * (point.y - from.y);
    return left == forward ? 1 : -1;
}

/* 1 where the ray leaves through the triangle, -1 where it enters, else 0. */
static int ray_crossing(const sk_vec3 c[3], sk_vec3 point)
{
    int side = side_of_edge(c[0], c[1], point);
    if (side != side_of_edge(c[1], c[2], point) || side != side_of_edge(c[2], c[0], point))
        return 0;
    sk_vec3 normal = sk_triangle_normal(c[0], c[1], c[2]);
    return normal.x != 0 && sk_dot(normal, sk_sub(c[0], point)) * side > 0 ? side : 0;
}

static void cast_rays_at(geometry *g, size_t triangle)
{
    sk_vec3 c[3];
    load_triangle(g->surface, triangle, c);
    sk_extent box = sk_extend(sk_extend((sk_extent){c[0], c[0]}, c[1]), c[2]);
    const shell *own = shell_of(g, triangle);
    for (size_t row = bin_row(g, box.min); row <= bin_row(g, box.max); row++) {
        for (size_t column = bin_column(g, box.min); column <= bin_column(g, box.max); column++) {
            for (uint32_t link = g->bins[row * g->bins_across + column]; link;) {
                shell *part = &g->shells[link - 1];
                part->winding += part != own ? ray_crossing(c, part->probe) : 0;
                link = part->next_in_bin;
            }
        }
    }
}

static bool count_inverted(geometry *g, skerry_verdict *verdict)
{
    size_t inward = 0;
    g->probed = sk_extent_empty();
    for (size_t i = 0; i < g->shell_count; i++) {
        if (g->shells[i].volume < 0) {
            g->probed = sk_extend(g->probed, g->shells[i].probe);
            inward++;
        }
    }
    g->bins_across = (size_t)sqrt((double)inward) + 1;
    g->bins = calloc(g->bins_across * g->bins_across, sizeof *g->bins);
    if (!g->bins)
        return false;
    for (uint32_t i = 0; i < g->shell_count; i++) {
        shell *part = &g->shells[i];
        if (part->volume < 0) {
            uint32_t *bin =
                &g->bins[bin_row(g, part->probe) * g->bins_across + bin_column(g, part->probe)];
            part->next_in_bin = *bin;
            *bin = i + 1;
        }
    }
    for (size_t t = 0; inward && t < g->surface->triangle_count; t++)
        cast_rays_at(g, t);
    for (size_t i = 0; i < g->shell_count; i++)
        if (!(g->shells[i].volume > 0))
            ++*(g->shells[i].winding < 1 ? &verdict->inverted_components : &verdict->cavities);
    return true;
}

static skerry_status judge(geometry *g, const skerry_job *job, skerry_verdict *verdict,
                           skerry_error *error)
{
    const sk_judged_surface *surface = g->surface;
    bool has_sides = verdict->closed && verdict->oriented;
    g->component_of = sk_allocate_large(surface->point_count, sizeof(uint32_t));
    if (!g->component_of)
        return sk_fail_memory(error, surface->name);
    g->shell_count = sk_sets_of_triangles(surface->corners, surface->triangle_count,
                                          g->component_of, surface->point_count);
    verdict->components = g->shell_count;
    /* Shells that touch at a vertex are one component, but each may face its own way. */
    if (has_sides && verdict->nonmanifold_vertices) {
        g->shell_of = sk_allocate_large(surface->triangle_count, sizeof(uint32_t));
        if (!g->shell_of)
            return sk_fail_memory(error, surface->name);
        SK_TRY(sk_join_shells(surface, job, g->shell_of, error));
        g->shell_count = sk_sets_number(g->shell_of, surface->triangle_count);
    }
    SK_TRY(sk_progress(job, "measuring", 0, 2, error));
    g->shells = calloc(sk_max(g->shell_count, 1), sizeof *g->shells);
    if (!g->shells)
        return sk_fail_memory(error, surface->name);
    measure(g, verdict);
    SK_TRY(sk_progress(job, "measuring", 1, 2, error));
    if (has_sides && !count_inverted(g, verdict))
        return sk_fail_memory(error, surface->name);
    return SKERRY_OK;
}

skerry_status sk_judge_geometry(const sk_judged_surface *surface, const skerry_job *job,
                                skerry_verdict *verdict, skerry_error *error)
{
    geometry g = {.surface = surface};
    skerry_status status = judge(&g, job, verdict, error);
    free(g.component_of);
    free(g.shell_of);
    free(g.shells);
    free(g.bins);
    return status;
}
