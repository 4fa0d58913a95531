/* The public queries: checking their numbers, and their budgets. */
#include "queries/queries.h"

skerry_status skerry_pixels_sweep(const skerry_pixels *pixels, double x, double y, double radius,
                                  double dx, double dy, size_t max_cells, skerry_contact *contact,
                                  skerry_error *error)
{
    const double numbers[] = {x, y, radius, dx, dy};
    *contact = SK_NO_CONTACT;
    for (size_t i = 0; i < SK_COUNT(numbers); i++)
        if (!(fabs(numbers[i]) <= SK_FARTHEST_QUERY) || radius < 0)
            return sk_fail_argument(
                error, "a query needs numbers from -1e9 to 1e9, and a radius that is not negative");
    sk_query query = sk_query_of(pixels, max_cells);
    skerry_contact found = sk_sweep(&query, (sk_vec3){x, y, 0}, radius, (sk_vec3){dx, dy, 0});
    if (query.is_over_budget)
        return sk_fail_limit(
            error, NULL, "the query has more candidate cells than its budget of %zu", max_cells);
    *contact = found;
    return SKERRY_OK;
}

skerry_status skerry_pixels_probe(const skerry_pixels *pixels, double x, double y, double radius,
                                  size_t max_cells, skerry_contact *contact, skerry_error *error)
{
    return skerry_pixels_sweep(pixels, x, y, radius, 0, 0, max_cells, contact, error);
}

skerry_status skerry_pixels_cast_ray(const skerry_pixels *pixels, double x, double y, double dx,
                                     double dy, size_t max_cells, skerry_contact *contact,
                                     skerry_error *error)
{
    return skerry_pixels_sweep(pixels, x, y, 0, dx, dy, max_cells, contact, error);
}
