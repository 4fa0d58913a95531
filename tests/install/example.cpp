// The library from C++: a voxel model in memory, to a mesh.
#include <cstdio>
#include <memory>
#include <skerry/skerry.h>
#include <vector>

int main()
{
    std::vector<skerry_voxel> row(20);
    for (size_t i = 0; i < row.size(); i++)
        row[i] = {int32_t(i), 0, 0, 1};

    skerry_grid *grid = nullptr;
    skerry_mesh *mesh = nullptr;
    skerry_error error;
    if (skerry_grid_from_voxels(row.data(), row.size(), nullptr, &grid, &error) == SKERRY_OK)
        skerry_mesh_build(grid, nullptr, nullptr, &mesh, nullptr, &error);
    skerry_grid_free(grid);
    std::unique_ptr<skerry_mesh, decltype(&skerry_mesh_free)> owned(mesh, skerry_mesh_free);
    if (!owned)
        std::fprintf(stderr, "%s\n", error.message);
    return owned && skerry_mesh_get_block(mesh, 0)->triangle_count == 12 ? 0 : 1;
}
