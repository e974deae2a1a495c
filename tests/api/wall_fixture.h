/* Short ways to make walls, and to test lines against them. */
#ifndef TESTS_WALL_FIXTURE_H
#define TESTS_WALL_FIXTURE_H

#include "fixture.h"

#include <string.h>

/* Also checks that the line is the same both ways. */
static inline bool is_clear(espy_vec2 from, espy_vec2 to)
{
    espy_line there = espy_line_between(from, to), back = espy_line_between(to, from);
    bool clear, clear_back;
    assert_ok(espy_line_clear(world, &there, &clear));
    assert_ok(espy_line_clear(world, &back, &clear_back));
    assert_int_equal(clear, clear_back);
    return clear;
}

static inline espy_tile_map squares(uint32_t columns)
{
    return (espy_tile_map){.columns = columns, .column_axis = {1, 0}, .row_axis = {0, 1}};
}

/* `rows` is the rows of the map one after another, with '#' for solid. */
static inline espy_wall add_tiles(const char *rows, espy_tile_map map)
{
    uint8_t solid[128];
    assert_true(strlen(rows) <= sizeof solid);
    for (size_t i = 0; rows[i]; i++) solid[i] = rows[i] == '#';
    map.solid = solid;
    map.rows = (uint32_t)strlen(rows) / map.columns;
    espy_wall wall;
    assert_ok(espy_wall_add_tiles(world, &map, NULL, &wall));
    return wall;
}

static inline espy_wall add_box(espy_vec2 corner, espy_vec2 opposite)
{
    espy_wall wall;
    assert_ok(espy_wall_add_box(world, corner, opposite, NULL, &wall));
    return wall;
}

static inline espy_wall add_polygon(const espy_vec2 *points, size_t count)
{
    espy_wall wall;
    assert_ok(espy_wall_add_polygon(world, points, count, NULL, &wall));
    return wall;
}

/* Forty tiles in a row: longer than the pieces that Espy cuts a map's faces into. */
#define LONG_ROW "########################################"

#endif
