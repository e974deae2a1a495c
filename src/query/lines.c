/* Immediate queries for walls. */
#include "geometry/sight.h"
#include "world.h"

espy_line espy_line_between(espy_vec2 from, espy_vec2 to)
{
    return (espy_line){from, to, {0, 0}, {0, 0}, ESPY_ALL_LAYERS, ESPY_STAMP};
}

/* Checks a line, and gives its ends and whose walls count. */
static espy_status accept_line(const espy_world *world, const espy_line *line, espy_path *ends, espy_viewer *viewer)
{
    if (!world || !line) return ESPY_ERROR_NULL;
    if (line->stamp != ESPY_STAMP) return ESPY_ERROR_DEF;
    if (!espy_is_position(line->from) || !espy_is_position(line->to)) return ESPY_ERROR_POSITION;
    const espy_units *units = &world->units;
    if (!espy_units_has_or_null(units, line->from_unit) || !espy_units_has_or_null(units, line->to_unit))
        return ESPY_ERROR_HANDLE;
    *ends = (espy_path){espy_flush_point(line->from), espy_flush_point(line->to)};
    *viewer = (espy_viewer){world, line->blocked_by, espy_units_slot(units, line->from_unit),
                            espy_units_slot(units, line->to_unit)};
    return ESPY_OK;
}

espy_status espy_line_clear(const espy_world *world, const espy_line *line, bool *clear)
{
    espy_path ends;
    espy_viewer viewer;
    if (!clear) return ESPY_ERROR_NULL;
    ESPY_TRY(accept_line(world, line, &ends, &viewer));
    *clear = espy_blockers_clear(&viewer, ends.from, ends.to);
    return ESPY_OK;
}

typedef struct line_cast {
    const espy_walls *walls;
    espy_path ends;
    espy_probe probe;
    double fraction;
    espy_dvec normal;
    uint32_t wall;
} line_cast;

/* Ties go to the lower handle, and at a corner to the face that the line meets more squarely: never to the order of
 * the index. */
static bool is_earlier_hit(const line_cast *cast, double fraction, uint32_t wall, espy_dvec normal)
{
    if (fraction != cast->fraction) return fraction < cast->fraction;
    if (wall != cast->wall) return wall < cast->wall;
    espy_dvec line = espy_between(cast->ends.from, cast->ends.to);
    double facing = espy_dot(normal, line), best = espy_dot(cast->normal, line);
    if (facing != best) return facing < best;
    return normal.x != cast->normal.x ? normal.x < cast->normal.x : normal.y < cast->normal.y;
}

static bool keep_first_hit(void *context, const espy_blocker *blocker)
{
    espy_edge edge = blocker->edge;
    line_cast *cast = context;
    if (!espy_edge_blocks(edge, cast->ends.from, cast->ends.to)) return true;
    espy_dvec normal;
    double fraction = espy_edge_meets(edge, cast->ends.from, cast->ends.to, &normal);
    uint32_t wall = cast->walls->links.at[blocker->index].wall;
    if (!is_earlier_hit(cast, fraction, wall, normal)) return true;
    cast->fraction = fraction, cast->normal = normal, cast->wall = wall;
    cast->probe.box = espy_probe_along(espy_widen(cast->ends.from), espy_path_at(cast->ends, fraction + 1e-6), 0).box;
    return true;
}

espy_status espy_line_cast(const espy_world *world, const espy_line *line, espy_wall_hit *hit)
{
    line_cast cast = {.fraction = 1, .wall = ESPY_NONE};
    espy_viewer viewer;
    if (!hit) return ESPY_ERROR_NULL;
    ESPY_TRY(accept_line(world, line, &cast.ends, &viewer));
    cast.walls = &world->walls;
    cast.probe = espy_probe_along(espy_widen(cast.ends.from), espy_widen(cast.ends.to), 0);
    espy_blockers_visit(&viewer, &cast.probe, keep_first_hit, &cast);

    memset(hit, 0, sizeof *hit);
    hit->point = cast.ends.to, hit->fraction = espy_flush((float)cast.fraction);
    if (cast.wall == ESPY_NONE) return ESPY_OK;
    hit->wall = (espy_wall){cast.wall, espy_slots_generation(&world->walls.slots, cast.wall)};
    hit->user_data = world->walls.records.at[cast.wall].user_data;
    hit->point = espy_narrow(espy_path_at(cast.ends, cast.fraction)), hit->normal = espy_narrow(cast.normal);
    return ESPY_OK;
}
