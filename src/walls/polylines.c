/* Walls from points. */
#include "base/check.h"
#include "world.h"

static espy_status add_wall_through(espy_world *world, const espy_vec2 *points, size_t count, bool closed,
                                    const espy_wall_def *def, espy_wall *wall)
{
    if (!world || !wall || (count && !points)) return ESPY_ERROR_NULL;
    if (count < 2) return ESPY_ERROR_POINTS;
    size_t edge_count = closed ? count : count - 1;
    if (edge_count > ESPY_MAX_COUNT) return ESPY_ERROR_TOO_MANY;
    for (size_t i = 0; i < count; i++)
        if (!espy_is_position(points[i])) return ESPY_ERROR_POSITION;

    ESPY_TRY(espy_walls_begin(world, def, 1, 0, edge_count, wall));
    espy_solid solid = closed ? espy_polygon_solid(points, count) : (espy_solid){ESPY_SOLID_NONE, 0};
    for (size_t i = edge_count; i--;) {
        espy_edge edge = {espy_flush_point(points[i]), espy_flush_point(points[i + 1 < count ? i + 1 : 0])};
        espy_walls_add_edge(&world->walls, wall->index, 0, edge, solid);
    }
    espy_walls_note_wall(&world->walls, wall->index);
    return ESPY_OK;
}

espy_status espy_wall_add_polyline(espy_world *world, const espy_vec2 *points, size_t count, const espy_wall_def *def,
                                   espy_wall *wall)
{
    return add_wall_through(world, points, count, false, def, wall);
}

espy_status espy_wall_add_polygon(espy_world *world, const espy_vec2 *points, size_t count, const espy_wall_def *def,
                                  espy_wall *wall)
{
    return add_wall_through(world, points, count, true, def, wall);
}

espy_status espy_wall_add_box(espy_world *world, espy_vec2 corner, espy_vec2 opposite, const espy_wall_def *def,
                              espy_wall *wall)
{
    espy_vec2 corners[] = {corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}};
    return espy_wall_add_polygon(world, corners, 4, def, wall);
}
