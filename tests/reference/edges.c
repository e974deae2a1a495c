#include "edges.h"

#include "../game/require.h"

#include <stdlib.h>

static edge_list edges_create(size_t capacity)
{
    edge_list list = {malloc((capacity + 1) * sizeof(model_edge)), 0};
    REQUIRE(list.edges);
    return list;
}

void edges_destroy(edge_list *list) { free(list->edges); }

static void append(edge_list *list, const model_wall *wall, espy_vec2 from, espy_vec2 to, point inward)
{
    if (from.x != to.x || from.y != to.y) list->edges[list->count++] = (model_edge){from, to, wall, inward, false};
}

static bool is_solid(const model_wall *w, int column, int row)
{
    return column >= 0 && row >= 0 && column < (int)w->map.columns && row < (int)w->map.rows && w->solid[row][column];
}

static espy_vec2 corner(const espy_tile_map *map, double column, double row)
{
    return (espy_vec2){(float)(map->origin.x + column * map->column_axis.x + row * map->row_axis.x),
                       (float)(map->origin.y + column * map->column_axis.y + row * map->row_axis.y)};
}

static point toward(espy_vec2 axis, bool forward) { return forward ? widen(axis) : (point){-axis.x, -axis.y}; }

static void append_faces(edge_list *list, const model_wall *w)
{
    for (int row = 0; row <= (int)w->map.rows; row++) {
        for (int column = 0; column <= (int)w->map.columns; column++) {
            espy_vec2 here = corner(&w->map, column, row);
            bool solid = is_solid(w, column, row);
            if (solid != is_solid(w, column - 1, row))
                append(list, w, here, corner(&w->map, column, row + 1), toward(w->map.column_axis, solid));
            if (solid != is_solid(w, column, row - 1))
                append(list, w, here, corner(&w->map, column + 1, row), toward(w->map.row_axis, solid));
        }
    }
}

/* Takes a short step in cells, and looks a much shorter way to each side, for a line that runs between two cells. */
bool leaves_into_tiles(const model_wall *w, point start, point direction)
{
    point across = widen(w->map.column_axis), down = widen(w->map.row_axis), from = minus(start, widen(w->map.origin));
    double area = cross(across, down), step = 1e-5 / norm(direction);
    point ahead = {from.x + step * direction.x, from.y + step * direction.y};
    point cell = {cross(ahead, down) / area, cross(across, ahead) / area};
    return is_solid(w, (int)floor(cell.x - 1e-12), (int)floor(cell.y - 1e-12)) &&
           is_solid(w, (int)floor(cell.x + 1e-12), (int)floor(cell.y + 1e-12));
}

/* 1 or -1 if a polygon has an area and lies wholly on that side of each of its edges, and else 0. */
static int convex_side(const model_wall *w)
{
    bool left = false, right = false;
    for (size_t i = 1; w->closed && i < w->point_count; i++) {
        point from = widen(w->points[i - 1]), edge = minus(widen(w->points[i]), from);
        for (size_t j = 0; j < w->point_count; j++) {
            double area = cross(edge, minus(widen(w->points[j]), from));
            left |= area > 0;
            right |= area < 0;
        }
    }
    return left - right;
}

static void append_polyline(edge_list *list, const model_wall *w)
{
    int side = convex_side(w);
    for (size_t i = 1; i < w->point_count; i++) {
        point edge = minus(widen(w->points[i]), widen(w->points[i - 1]));
        append(list, w, w->points[i - 1], w->points[i], (point){-side * edge.y, side * edge.x});
    }
}

edge_list edges_of(const model *m)
{
    size_t capacity = 0;
    for (const model_wall *w = m->walls; w < m->walls + m->wall_slots; w++)
        capacity += w->point_count + 4 * (size_t)w->map.columns * w->map.rows;
    edge_list list = edges_create(capacity);
    for (const model_wall *w = m->walls; w < m->walls + m->wall_slots; w++) {
        if (!w->exists || !w->enabled) continue;
        size_t first = list.count;
        append_polyline(&list, w);
        append_faces(&list, w);
        for (size_t i = first; i < list.count; i++) list.edges[i].is_owned = find_unit(m, w->def.owner);
    }
    return list;
}

edge_list edges_between(const edge_list *all, uint32_t blocked_by, espy_unit a, espy_unit b, espy_unit ignored)
{
    edge_list list = edges_create(all->count);
    for (size_t i = 0; i < all->count; i++) {
        const espy_wall_def *def = &all->edges[i].wall->def;
        bool owned = all->edges[i].is_owned && (ESPY_SAME_HANDLE(def->owner, a) || ESPY_SAME_HANDLE(def->owner, b) ||
                                                ESPY_SAME_HANDLE(def->owner, ignored));
        if ((def->layers & blocked_by) && !owned) list.edges[list.count++] = all->edges[i];
    }
    return list;
}
