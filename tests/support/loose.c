#include "loose.h"

basin basin_of(skerry_pixels *pixels, int threads)
{
    basin b = {pixels, NULL};
    uint8_t index;
    for (const skerry_material *loose = skerry_loose_materials(); loose->name[0]; loose++)
        assert_ok(skerry_pixels_add_material(pixels, loose, &index, &error));
    assert_ok(
        skerry_matter_create(pixels, NULL, &(skerry_job){.threads = threads}, &b.matter, &error));
    return b;
}

basin new_basin(int width, int height, int floor)
{
    skerry_pixels *pixels = blank_level(width, height, 64);
    fill_box(pixels, 0, floor, width, height - floor, SKERRY_ROCK);
    return basin_of(pixels, 1);
}

void free_basin(basin b)
{
    skerry_pixels_state size = skerry_pixels_get_state(b.pixels);
    size_t count, present = 0, counted = 0;
    skerry_pixels_get_materials(b.pixels, &count);
    for (size_t i = WATER; i < count; i++) {
        skerry_matter_ledger l = skerry_matter_get_ledger(b.matter, (uint8_t)i);
        size_t cells = (size_t)count_in(b, (uint8_t)i, 0, 0, size.width, size.height);
        assert_int_equal(l.initial + l.poured, l.removed + (size_t)l.reacted + l.present);
        require(cells <= l.present);
        present += l.present;
        counted += cells;
    }
    assert_int_equal(present, counted + skerry_matter_get_info(b.matter).flying);
    skerry_matter_free(b.matter);
    skerry_pixels_free(b.pixels);
}

void pour_box(basin b, uint8_t material, int x, int y, int width, int height)
{
    const double corners[] = {x, y, x + width, y, x + width, y + height, x, y + height};
    assert_ok(skerry_matter_pour(b.matter, b.pixels, skerry_brush_polygon(corners, 4), material,
                                 NULL, &error));
}

void step_basin(basin b, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_ok(skerry_matter_step(b.matter, b.pixels, &error));
}

int come_to_rest(basin b, int most)
{
    int steps = 0;
    do {
        step_basin(b, 1);
        require(++steps < most);
    } while (!skerry_matter_get_info(b.matter).is_at_rest);
    return steps;
}

int count_in(basin b, uint8_t material, int x, int y, int width, int height)
{
    int count = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            count += skerry_matter_material_at(b.matter, column, row) == material;
    return count;
}

int depth_at(basin b, uint8_t material, int x)
{
    return count_in(b, material, x, 0, 1, skerry_pixels_get_state(b.pixels).height);
}
