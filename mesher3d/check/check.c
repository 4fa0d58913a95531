/* The public calls: gather a soup, judge each of its objects, and add up the verdicts. */
#include "check/surface.h"
#include "files/format.h"
#include "mesh/bounds.h"

#include <string.h>

typedef struct checker {
    sk_soup soup;
    skerry_check_options options;
    skerry_job job;
    uint32_t *numbers; /* For each of the soup's points, its number in the object, plus 1. */
    SK_ARRAY(sk_vec3) points;
} checker;

void skerry_check_report_free(skerry_check_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->object_count; i++)
        free(report->objects[i].name);
    free(report->objects);
    *report = (skerry_check_report){0};
}

/* Drops the triangles that have two corners in one place. Returns how many there were. */
static size_t drop_collapsed(sk_index_array *corners)
{
    size_t all = corners->count;
    corners->count = 0;
    for (const uint32_t *t = corners->items; t < corners->items + all; t += 3) {
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) {
            memmove(corners->items + corners->count, t, 3 * sizeof *t);
            corners->count += 3;
        }
    }
    return (all - corners->count) / 3;
}

/* Renumbers the object's corners to points of its own. Numbers go on rising from object to object,
 * so that those of earlier ones need no wiping. */
static bool isolate(checker *c, sk_index_array *corners, size_t earlier_points)
{
    c->points.count = 0;
    for (size_t i = 0; i < corners->count; i++) {
        uint32_t *number = &c->numbers[corners->items[i]];
        if (*number <= earlier_points) {
            if (!sk_array_push(&c->points, c->soup.points.items[corners->items[i]]))
                return false;
            *number = (uint32_t)(earlier_points + c->points.count);
        }
        corners->items[i] = (uint32_t)(*number - earlier_points - 1);
    }
    return true;
}

static skerry_status judge(checker *c, sk_soup_object *object, size_t earlier_points,
                           skerry_verdict *verdict, skerry_error *error)
{
    verdict->triangles = object->corners.count / 3;
    verdict->zero_area_triangles = drop_collapsed(&object->corners);
    if (!isolate(c, &object->corners, earlier_points))
        return sk_fail_memory(error, c->soup.name);
    sk_judged_surface surface = {c->soup.name, c->points.items, c->points.count,
                                 object->corners.items, object->corners.count / 3};
    verdict->vertices = surface.point_count;
    SK_TRY(sk_judge_topology(&surface, &c->job, verdict, error));
    verdict->closed = !verdict->open_edges && surface.triangle_count;
    verdict->manifold = !verdict->nonmanifold_edges && !verdict->nonmanifold_vertices;
    verdict->oriented = !verdict->misoriented_edges;
    SK_TRY(sk_judge_geometry(&surface, &c->job, verdict, error));
    verdict->outward = verdict->closed && verdict->oriented && !verdict->inverted_components;
    /* Water is taken for a sheet by its name, until it turns out to be closed. */
    object->is_sheet &= !verdict->closed;
    verdict->passed = object->is_sheet ||
                      (verdict->outward && (verdict->manifold || c->options.allow_nonmanifold));
    SK_TRY(sk_judge_crossings(&surface, &c->job, verdict, error));
    verdict->passed &= !(c->options.strict && verdict->self_intersections);
    return SKERRY_OK;
}

static void add_to_whole(skerry_verdict *whole, const skerry_verdict *object, bool as_sheet)
{
    whole->vertices += object->vertices;
    whole->triangles += object->triangles;
    whole->components += object->components;
    whole->area += object->area;
    for (int axis = 0; axis < 3; axis++) {
        whole->min[axis] = fmin(whole->min[axis], object->min[axis]);
        whole->max[axis] = fmax(whole->max[axis], object->max[axis]);
    }
    for (size_t i = 0, listed = whole->self_intersections;
         i < object->self_intersections && listed < SKERRY_LISTED_INTERSECTIONS; i++, listed++)
        memcpy(whole->intersection_places[listed], object->intersection_places[i],
               sizeof *whole->intersection_places);
    whole->self_intersections += object->self_intersections;
    whole->passed &= object->passed;
    if (as_sheet)
        return;
    whole->closed &= object->closed;
    whole->manifold &= object->manifold;
    whole->oriented &= object->oriented;
    whole->outward &= object->outward;
    whole->open_edges += object->open_edges;
    whole->nonmanifold_edges += object->nonmanifold_edges;
    whole->nonmanifold_vertices += object->nonmanifold_vertices;
    whole->misoriented_edges += object->misoriented_edges;
    whole->inverted_components += object->inverted_components;
    whole->cavities += object->cavities;
    whole->zero_area_triangles += object->zero_area_triangles;
    whole->volume += object->volume;
}

static skerry_status judge_objects(checker *c, skerry_check_report *report, skerry_error *error)
{
    sk_soup *soup = &c->soup;
    SK_TRY(sk_soup_finish(soup, error));
    c->numbers = calloc(soup->points.count, sizeof *c->numbers);
    report->objects = calloc(soup->objects.count, sizeof *report->objects);
    if (!c->numbers || !report->objects)
        return sk_fail_memory(error, soup->name);
    report->whole = (skerry_verdict){.closed = true,
                                     .manifold = true,
                                     .oriented = true,
                                     .outward = true,
                                     .passed = true,
                                     .min = {NAN, NAN, NAN},
                                     .max = {NAN, NAN, NAN}};
    for (size_t i = 0; i < soup->objects.count; i++) {
        sk_soup_object *object = &soup->objects.items[i];
        skerry_verdict *verdict = &report->objects[report->object_count++];
        verdict->name = object->name;
        object->name = NULL;
        sk_make_printable(verdict->name);
        SK_TRY(judge(c, object, report->whole.vertices, verdict, error));
        add_to_whole(&report->whole, verdict, object->is_sheet && soup->objects.count > 1);
    }
    return SKERRY_OK;
}

static void start_checker(checker *c, const char *name, const skerry_check_options *options,
                          const skerry_job *job)
{
    *c = (checker){.soup = {.name = name, .job = &c->job},
                   .options = options ? *options : skerry_check_defaults(),
                   .job = sk_job_resolve(job)};
}

static skerry_status finish_checker(checker *c, skerry_status status, skerry_check_report *report,
                                    skerry_error *error)
{
    *report = (skerry_check_report){0};
    if (status == SKERRY_OK)
        status = judge_objects(c, report, error);
    if (status != SKERRY_OK)
        skerry_check_report_free(report);
    sk_soup_free(&c->soup);
    free(c->numbers);
    free(c->points.items);
    return status;
}

static skerry_status read_file(const char *path, sk_soup *soup, skerry_error *error)
{
    const sk_mesh_format *format;
    sk_input input;
    skerry_status status = sk_input_open(&input, path, error);
    if (status == SKERRY_OK)
        status = sk_mesh_format_to_read(path, &format, error);
    if (status == SKERRY_OK)
        status = format->read(&input, soup, error);
    sk_input_close(&input);
    return status;
}

skerry_status skerry_check_file(const char *path, const skerry_check_options *options,
                                const skerry_job *job, skerry_check_report *report,
                                skerry_error *error)
{
    checker c;
    start_checker(&c, path, options, job);
    return finish_checker(&c, read_file(path, &c.soup, error), report, error);
}

static skerry_status add_object(sk_soup *soup, const char *name, const skerry_mesh_block *block,
                                skerry_error *error)
{
    uint32_t first = (uint32_t)soup->listed.count;
    SK_TRY(sk_soup_select(soup, sk_span_of(name), error));
    for (size_t i = 0; i < block->vertex_count; i++)
        SK_TRY(sk_soup_list_vertex(soup, sk_block_vertex(block, i), error));
    for (size_t i = 0; i < block->triangle_count; i++) {
        const uint32_t *corners = block->triangles + 3 * i;
        SK_TRY(sk_soup_add_face(
            soup, (uint32_t[]){first + corners[0], first + corners[1], first + corners[2]}, 3,
            error));
    }
    return SKERRY_OK;
}

skerry_status skerry_check_mesh(const skerry_mesh *mesh, const skerry_check_options *options,
                                const skerry_job *job, skerry_check_report *report,
                                skerry_error *error)
{
    checker c;
    start_checker(&c, "mesh", options, job);
    skerry_status status = SKERRY_OK;
    for (size_t i = 0; status == SKERRY_OK && i < skerry_mesh_object_count(mesh); i++)
        status = add_object(&c.soup, skerry_mesh_get_object(mesh, i)->name,
                            skerry_mesh_get_block(mesh, i), error);
    return finish_checker(&c, status, report, error);
}
