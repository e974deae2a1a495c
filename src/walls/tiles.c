/* Walls from tile maps.
 *
 * Each grid line is cut into stretches of 32 faces, with a chain each, so one cell's change remakes four chains.
 * Faces merge only while the solid side stays the same. Edges then meet only end to end, at corners that are computed
 * alike for both, so rounding on a slanted map cannot open a seam. */
#include "base/check.h"
#include "world.h"

enum { STRETCH = 32 };

/* A map's cells: the game's bytes while it is being added, and Espy's bits afterward. */
typedef struct tile_grid {
    espy_tile_map map;
    const uint32_t *bits;
} tile_grid;

/* The faces from `first` on along one grid line. Axis 0 runs along a row, between rows `line - 1` and `line`. */
typedef struct tile_stretch {
    uint32_t axis, line, first;
} tile_stretch;

static uint32_t faces_along(const espy_tile_map *map, uint32_t axis) { return axis ? map->rows : map->columns; }

static uint32_t stretches_along(const espy_tile_map *map, uint32_t axis)
{
    return (faces_along(map, axis) + STRETCH - 1) / STRETCH;
}

static uint32_t chains_along(const espy_tile_map *map, uint32_t axis)
{
    return (faces_along(map, !axis) + 1) * stretches_along(map, axis);
}

static uint32_t chain_of_stretch(const espy_tile_map *map, tile_stretch stretch)
{
    return stretch.axis * chains_along(map, 0) + stretch.line * stretches_along(map, stretch.axis) +
           stretch.first / STRETCH;
}

static bool is_solid_cell(const tile_grid *grid, uint32_t cell)
{
    return grid->map.solid ? grid->map.solid[cell] != 0 : grid->bits[cell / 32] >> cell % 32 & 1;
}

/* The cells of one row or column that lie beside a stretch, as bits. Off the map, `line` has wrapped or is too high. */
static uint64_t cells_beside(const tile_grid *grid, tile_stretch stretch, uint32_t line)
{
    if (line >= faces_along(&grid->map, !stretch.axis)) return 0;
    uint32_t left = faces_along(&grid->map, stretch.axis) - stretch.first, columns = grid->map.columns;
    uint32_t cell = stretch.axis ? stretch.first * columns + line : line * columns + stretch.first;
    uint64_t cells = 0;
    for (uint32_t i = 0; i < left && i < STRETCH; i++, cell += stretch.axis ? columns : 1)
        cells |= (uint64_t)is_solid_cell(grid, cell) << i;
    return cells;
}

static espy_dvec exact_tile_corner(const espy_tile_map *map, uint32_t column, uint32_t row)
{
    espy_dvec across = espy_scale(espy_widen(map->column_axis), column),
              down = espy_scale(espy_widen(map->row_axis), row);
    return espy_add(espy_widen(map->origin), espy_add(across, down));
}

static espy_edge tile_edge(const espy_tile_map *map, tile_stretch stretch, uint32_t begin, uint32_t end)
{
    espy_vec2 ends[2];
    for (int i = 0; i < 2; i++) {
        uint32_t along = stretch.first + (i ? end : begin);
        espy_dvec corner =
            exact_tile_corner(map, stretch.axis ? stretch.line : along, stretch.axis ? along : stretch.line);
        ends[i] = espy_flush_point(espy_narrow(corner));
    }
    return (espy_edge){ends[0], ends[1]};
}

/* Returns the number of a stretch's edges, and adds them to a wall unless `walls` is NULL. */
static uint32_t trace_stretch(const tile_grid *grid, tile_stretch stretch, espy_walls *walls, uint32_t wall)
{
    uint64_t before = cells_beside(grid, stretch, stretch.line - 1), after = cells_beside(grid, stretch, stretch.line);
    uint64_t sides[] = {before & ~after, after & ~before};
    int handedness = espy_sign(espy_cross(espy_widen(grid->map.column_axis), espy_widen(grid->map.row_axis)));
    int after_side = stretch.axis ? -handedness : handedness;
    uint32_t count = 0;
    for (int side = 0; side < 2; side++) {
        espy_solid solid = {ESPY_SOLID_TILE, (int8_t)(side ? after_side : -after_side)};
        for (uint64_t ends = sides[side] ^ sides[side] << 1; ends; count++) {
            uint32_t begin = espy_pop_bit(&ends), end = espy_pop_bit(&ends);
            if (!walls) continue;
            espy_walls_add_edge(walls, wall, chain_of_stretch(&grid->map, stretch),
                                tile_edge(&grid->map, stretch, begin, end), solid);
        }
    }
    return count;
}

static uint64_t trace_map(const tile_grid *grid, espy_walls *walls, uint32_t wall)
{
    uint64_t count = 0;
    for (uint32_t axis = 0; axis < 2; axis++)
        for (uint32_t first = 0; first < faces_along(&grid->map, axis) && count <= ESPY_MAX_COUNT; first += STRETCH)
            for (uint32_t line = 0; line <= faces_along(&grid->map, !axis); line++)
                count += trace_stretch(grid, (tile_stretch){axis, line, first}, walls, wall);
    return count;
}

/* Checks a map, and tidies its numbers. */
static espy_status accept_tile_map(espy_tile_map *map)
{
    if (!map->columns || !map->rows || (uint64_t)map->columns * map->rows > ESPY_MAX_TILES) return ESPY_ERROR_TILE_MAP;
    if (!map->solid) return ESPY_ERROR_NULL;
    if (!espy_is_position(map->origin)) return ESPY_ERROR_POSITION;
    if (!espy_is_direction(map->column_axis) || !espy_is_direction(map->row_axis)) return ESPY_ERROR_TILE_MAP;
    map->origin = espy_flush_point(map->origin);
    map->column_axis = espy_flush_point(map->column_axis), map->row_axis = espy_flush_point(map->row_axis);
    if (espy_cross(espy_widen(map->column_axis), espy_widen(map->row_axis)) == 0) return ESPY_ERROR_TILE_MAP;
    for (uint32_t i = 0; i < 4; i++) {
        espy_dvec corner = exact_tile_corner(map, i % 2 * map->columns, i / 2 * map->rows);
        if (espy_max(fabs(corner.x), fabs(corner.y)) > ESPY_MAX_COORDINATE) return ESPY_ERROR_POSITION;
    }
    return ESPY_OK;
}

static uint32_t *tile_bits(const espy_walls *walls, uint32_t wall)
{
    return espy_wall_block(walls, wall) + walls->records.at[wall].chain_count;
}

espy_status espy_wall_add_tiles(espy_world *world, const espy_tile_map *map, const espy_wall_def *def, espy_wall *wall)
{
    if (!world || !map || !wall) return ESPY_ERROR_NULL;
    tile_grid grid = {*map, NULL};
    ESPY_TRY(accept_tile_map(&grid.map));
    uint32_t cells = map->columns * map->rows, chains = chains_along(map, 0) + chains_along(map, 1);
    ESPY_TRY(espy_walls_begin(world, def, chains, (cells + 31) / 32, trace_map(&grid, NULL, 0), wall));

    espy_walls *walls = &world->walls;
    espy_wall_record *record = &walls->records.at[wall->index];
    record->columns = map->columns, record->rows = map->rows, record->origin = grid.map.origin;
    record->column_axis = grid.map.column_axis, record->row_axis = grid.map.row_axis;
    uint32_t *bits = tile_bits(walls, wall->index);
    for (uint32_t cell = 0; cell < cells; cell++) bits[cell / 32] |= (uint32_t)is_solid_cell(&grid, cell) << cell % 32;
    trace_map(&grid, walls, wall->index);
    espy_walls_note_wall(walls, wall->index);
    return ESPY_OK;
}

static tile_grid stored_grid(const espy_walls *walls, uint32_t wall)
{
    const espy_wall_record *record = &walls->records.at[wall];
    return (tile_grid){{NULL, record->columns, record->rows, record->origin, record->column_axis, record->row_axis},
                       tile_bits(walls, wall)};
}

espy_status espy_wall_get_tile(const espy_world *world, espy_wall wall, uint32_t column, uint32_t row, bool *solid)
{
    if (!solid) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_wall(world, wall));
    tile_grid grid = stored_grid(&world->walls, wall.index);
    if (column >= grid.map.columns || row >= grid.map.rows) return ESPY_ERROR_TILE;
    *solid = is_solid_cell(&grid, row * grid.map.columns + column);
    return ESPY_OK;
}

/* On a slanted map, an edge that is cut or joined may shift by a rounding along its whole length. */
static void note_face(espy_walls *walls, const espy_tile_map *map, tile_stretch stretch, uint32_t face)
{
    espy_vec2 direction = stretch.axis ? map->row_axis : map->column_axis;
    if (direction.x == 0 || direction.y == 0) {
        espy_walls_note_change(walls, tile_edge(map, stretch, face, face + 1));
        return;
    }
    uint32_t left = faces_along(map, stretch.axis) - stretch.first;
    espy_walls_note_change(walls, tile_edge(map, stretch, 0, left < STRETCH ? left : STRETCH));
}

espy_status espy_wall_set_tile(espy_world *world, espy_wall wall, uint32_t column, uint32_t row, bool solid)
{
    bool was_solid = false;
    ESPY_TRY(espy_wall_get_tile(world, wall, column, row, &was_solid));
    if (solid == was_solid) return ESPY_OK;
    espy_walls *walls = &world->walls;
    ESPY_TRY(espy_walls_reserve_edges(&world->heap, walls, 4)); /* each face adds or splits one edge at most */

    tile_grid grid = stored_grid(walls, wall.index);
    uint32_t cell = row * grid.map.columns + column;
    tile_bits(walls, wall.index)[cell / 32] ^= 1U << cell % 32;
    for (uint32_t face = 0; face < 4; face++) {
        uint32_t axis = face / 2, along = axis ? row : column;
        tile_stretch stretch = {axis, (axis ? column : row) + face % 2, along - along % STRETCH};
        espy_walls_clear_chain(walls, wall.index, chain_of_stretch(&grid.map, stretch));
        trace_stretch(&grid, stretch, walls, wall.index);
        note_face(walls, &grid.map, stretch, along % STRETCH);
    }
    return ESPY_OK;
}
