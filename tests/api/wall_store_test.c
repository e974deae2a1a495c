/* Many walls that come and go: the index, the memory that they hold, and copies. */
#include "wall_fixture.h"

#include "../game/heap.h"

enum { SIDE = 256, CELLS = SIDE * SIDE, KB = 1024 };

static heap test_heap;

static void move_world_to_a_heap(size_t max_memory)
{
    espy_world_destroy(world);
    test_heap = (heap){0};
    espy_world_def def = def_with_heap(&test_heap);
    def.max_memory = max_memory;
    assert_ok(espy_world_create(&def, &world));
}

static espy_tile_map scattered_map(void)
{
    static uint8_t cells[CELLS];
    dice d = {.state = 1};
    for (int i = 0; i < CELLS; i++) cells[i] = chance(&d, 20);
    return (espy_tile_map){cells, SIDE, SIDE, {0, 0}, {1, 0}, {0, 1}};
}

static espy_wall add_scattered_map(void)
{
    espy_tile_map map = scattered_map();
    espy_wall wall;
    assert_ok(espy_wall_add_tiles(world, &map, NULL, &wall));
    return wall;
}

TEST(a_map_that_is_over_the_limit_leaves_nothing_behind)
{
    espy_tile_map map = scattered_map();
    int refusals = 0;
    for (size_t limit = (size_t)100 * KB;; limit += limit / 8, refusals++) {
        move_world_to_a_heap(limit);
        add_wall(at(-5, -1), at(-5, 1));
        size_t before = test_heap.bytes;
        espy_wall wall;
        espy_status status = espy_wall_add_tiles(world, &map, NULL, &wall);
        if (status == ESPY_OK) break;
        assert_int_equal(status, ESPY_ERROR_MEMORY_LIMIT);
        assert_int_equal(test_heap.bytes, before);
        assert_false(is_clear(at(-9, 0), at(-1, 0)));
    }
    assert_true(refusals > 10);
}

TEST(a_wall_that_any_one_allocation_fails_leaves_nothing_behind)
{
    move_world_to_a_heap(SIZE_MAX);
    espy_tile_map map = scattered_map();
    espy_wall_def def = espy_default_wall_def();
    def.owner = add_unit('a', 0, 0);
    for (int round = 0; round < 2; round++) {
        size_t before = test_heap.bytes;
        uint64_t failing = 1;
        for (espy_wall wall;; failing++) {
            test_heap.failing_request = test_heap.requests + failing;
            if (espy_wall_add_tiles(world, &map, &def, &wall) == ESPY_OK) break;
            assert_int_equal(test_heap.bytes, before);
        }
        assert_true(failing > 5);
    }
}

TEST(a_map_that_is_removed_or_emptied_is_given_back)
{
    add_box(at(-5, -1), at(-4, 1));
    size_t before = info_of(world).memory;
    espy_wall first = add_scattered_map();
    size_t one_map = info_of(world).memory - before;
    assert_true(one_map > (size_t)2000 * KB);
    espy_wall second = add_scattered_map();
    assert_ok(espy_wall_remove(world, first));
    assert_true(info_of(world).memory < before + 2 * one_map);

    for (uint32_t i = 0; i < CELLS; i++) assert_ok(espy_wall_set_tile(world, second, i % SIDE, i / SIDE, false));
    step();
    assert_true(info_of(world).memory < before + (size_t)150 * KB);
    assert_ok(espy_wall_remove(world, second));
    assert_ok(espy_wall_remove(world, add_scattered_map()));
    assert_true(info_of(world).memory < before + (size_t)16 * KB);
    assert_false(is_clear(at(-9, 0), at(-1, 0)));
}

TEST(crates_that_are_removed_leave_a_few_bytes_each)
{
    enum { CRATES = 20000, KEPT_ONE_IN = 100 };
    static espy_wall crates[CRATES];
    size_t before = info_of(world).memory;
    for (int i = 0; i < CRATES; i++) {
        espy_vec2 corner = {(float)(i * 37 % 1009), (float)(i * 53 % 1013)};
        crates[i] = add_box(corner, at(corner.x + 1, corner.y + 1));
    }
    for (int i = 0; i < CRATES; i++)
        if (i % KEPT_ONE_IN) assert_ok(espy_wall_remove(world, crates[i]));
    step();
    assert_true(info_of(world).memory < before + (size_t)16 * CRATES + (size_t)2 * KB * CRATES / KEPT_ONE_IN);
}

TEST(a_world_that_is_never_stepped_does_not_grow_as_walls_come_and_go)
{
    size_t warm = 0;
    for (int i = 0; i < 20000; i++) {
        if (i == 1000) warm = info_of(world).memory;
        assert_ok(espy_wall_remove(world, add_box(at((float)i, 0), at((float)i + 1, 1))));
    }
    assert_int_equal(info_of(world).memory, warm);
}

TEST(removing_disabling_and_enabling_need_no_memory)
{
    move_world_to_a_heap(SIZE_MAX);
    espy_wall map = add_scattered_map(), door = add_wall(at(-5, -1), at(-5, 1));
    test_heap.failure_chance = 100;
    assert_ok(espy_wall_disable(world, map));
    assert_true(is_clear(at(-1, 9.5f), at(SIDE, 9.5f)));
    assert_ok(espy_wall_enable(world, map));
    assert_false(is_clear(at(-1, 9.5f), at(SIDE, 9.5f)));
    assert_ok(espy_wall_remove(world, map));
    for (int i = 0; i < 1001; i++) assert_ok(i % 2 ? espy_wall_enable(world, door) : espy_wall_disable(world, door));
    assert_true(is_clear(at(-9, 0), at(SIDE, 0.5f)));
}

static double area_of(espy_vec2 a, espy_vec2 b, espy_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool is_crossed(espy_wall wall, espy_vec2 from, espy_vec2 to)
{
    static espy_edge edges[2 * CELLS];
    size_t count;
    bool enabled, crossed = false;
    assert_ok(espy_wall_is_enabled(world, wall, &enabled));
    assert_ok(espy_wall_edges(world, wall, edges, COUNT(edges), &count));
    for (const espy_edge *e = edges; enabled && e < edges + count; e++)
        crossed |= area_of(from, to, e->from) * area_of(from, to, e->to) < 0 &&
                   area_of(e->from, e->to, from) * area_of(e->from, e->to, to) < 0;
    return crossed;
}

/* Never on a tile's face. */
static espy_vec2 place_near(dice *d, espy_vec2 centre, uint32_t most)
{
    centre.x += (float)roll_signed(d, most * 97) / 97 + 0.00317f;
    centre.y += (float)roll_signed(d, most * 89) / 89 + 0.00271f;
    return centre;
}

static espy_wall add_any_wall(dice *d)
{
    espy_vec2 points[200] = {place_near(d, at(0, 0), 100)};
    size_t count = 2 + roll(d, chance(d, 3) ? 199 : 5);
    for (size_t i = 1; i < count; i++) points[i] = place_near(d, points[i - 1], 2);
    return add_polygon(points, count);
}

/* Each step of a test build validates the walls. Sensors that stand still show whether every change was noted. */
TEST(lines_and_sensors_follow_thousands_of_walls_that_come_and_go)
{
    enum { MOST = 1500, PAIRS = 30, MAP_SIDE = 70 };
    static espy_wall walls[MOST];
    static const uint8_t empty[MAP_SIDE * MAP_SIDE];
    assert_ok(
        espy_wall_add_tiles(world, &(espy_tile_map){empty, MAP_SIDE, MAP_SIDE, {0, 0}, {1, 0}, {0, 1}}, NULL, walls));
    dice d = {.state = 1};
    espy_vec2 eyes[PAIRS], targets[PAIRS];
    espy_unit units[PAIRS];
    espy_sensor sensors[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        eyes[i] = place_near(&d, at(0, 0), 90);
        targets[i] = place_near(&d, eyes[i], 5);
        sensors[i] = add_sensor(add_unit('g', eyes[i].x, eyes[i].y), espy_circle(8));
        units[i] = add_unit('a', targets[i].x, targets[i].y);
    }
    uint32_t count = 1, hidden = 0;
    for (int frame = 0; frame < 60; frame++) {
        bool is_growing = frame / 15 % 2 == 0;
        for (int edit = 0; edit < 200; edit++) {
            uint32_t chosen = roll(&d, count), cell = roll(&d, MAP_SIDE * MAP_SIDE);
            assert_ok(espy_wall_set_tile(world, walls[0], cell % MAP_SIDE, cell / MAP_SIDE, is_growing));
            assert_ok(chance(&d, 30) ? espy_wall_disable(world, walls[chosen])
                                     : espy_wall_enable(world, walls[chosen]));
            if (chance(&d, is_growing ? 75 : 20)) {
                if (count < MOST) walls[count++] = add_any_wall(&d);
            } else if (chosen) {
                assert_ok(espy_wall_remove(world, walls[chosen]));
                walls[chosen] = walls[--count];
            }
        }
        step();
        for (int i = 0; i < PAIRS; i++) {
            bool crossed = false, holds;
            for (uint32_t w = 0; w < count; w++) crossed |= is_crossed(walls[w], eyes[i], targets[i]);
            assert_ok(espy_sensor_holds(world, sensors[i], units[i], &holds));
            assert_int_equal(is_clear(eyes[i], targets[i]), !crossed);
            assert_int_equal(holds, !crossed);
            hidden += crossed;
        }
    }
    assert_in_range(hidden, 300, 1500);
}

/* Makes one edit to a world that has a wall in each of its first two slots. All but the first can be seen. */
static void edit_walls(int edit, const espy_wall *walls, espy_unit unit)
{
    espy_vec2 points[] = {{0, 0}, {4, 0}, {0, 3}};
    espy_wall added;
    switch (edit) {
    case 0: break;
    case 1: assert_ok(espy_wall_disable(world, walls[0])); break;
    case 2: assert_ok(espy_wall_disable(world, walls[1])); break;
    case 3: assert_ok(espy_wall_remove(world, walls[0])); break;
    case 4: EDIT(wall, walls[0], layers = 2); break;
    case 5: EDIT(wall, walls[0], user_data = (uint64_t)1 << 40); break;
    case 6: EDIT(wall, walls[1], owner = unit); break;
    case 7: assert_ok(espy_unit_remove(world, unit)); break;
    case 8: assert_ok(espy_wall_set_tile(world, walls[1], 0, 0, true)); break;
    case 9: assert_ok(espy_wall_set_tile(world, walls[1], 1, 0, true)); break;
    case 10: add_tiles("#.", squares(2)); break;
    case 11: add_tiles(".#", squares(2)); break;
    case 12: add_tiles("#.", squares(1)); break;
    case 13: add_wall(at(0, 0), at(1, 0)); break;
    case 14: add_wall(at(0, 0), at(2, 0)); break;
    case 15: add_polygon(points, 3); break;
    default:
        assert_ok(
            espy_wall_add_polyline(world, (espy_vec2[]){points[0], points[1], points[2], points[0]}, 4, NULL, &added));
    }
}

enum { WALL_EDITS = 17 };

typedef struct wall_report {
    espy_wall_def defs[3];
    espy_edge edges[3][4];
    espy_status second_tile[3];
    bool enabled[3], is_clear;
} wall_report;

static void report_walls(wall_report *report)
{
    memset(report, 0, sizeof *report);
    for (uint32_t i = 0; i < 3; i++) {
        espy_wall wall = {i, 1};
        size_t count;
        if (!espy_wall_exists(world, wall)) continue;
        assert_ok(espy_wall_get(world, wall, &report->defs[i]));
        assert_ok(espy_wall_edges(world, wall, report->edges[i], 4, &count));
        assert_ok(espy_wall_is_enabled(world, wall, &report->enabled[i]));
        report->second_tile[i] = espy_wall_get_tile(world, wall, 1, 0, &(bool){false});
    }
    report->is_clear = is_clear(at(-9, 0), at(9, 0));
}

static espy_world *world_after_edit(int edit, wall_report *report)
{
    assert_ok(espy_world_create(NULL, &world));
    espy_unit unit = add_unit('a', 0, 0);
    espy_wall walls[2];
    walls[0] = add_wall(at(0, 20), at(9, 20));
    walls[1] = add_tiles("..", squares(2));
    EDIT(wall, walls[0], owner = unit);
    edit_walls(edit, walls, unit);
    step();
    report_walls(report);
    return world;
}

TEST(a_copy_brings_over_every_kind_of_difference_in_walls)
{
    espy_world *fixture_world = world;
    for (int pair = 0; pair < WALL_EDITS * WALL_EDITS; pair++) {
        wall_report wanted, got;
        espy_world *source = world_after_edit(pair / WALL_EDITS, &wanted);
        espy_world *target = world_after_edit(pair % WALL_EDITS, &got);
        if (pair / WALL_EDITS != pair % WALL_EDITS) assert_memory_not_equal(&got, &wanted, sizeof got);
        assert_ok(espy_world_copy(target, source));
        espy_world_destroy(source);
        report_walls(&got);
        assert_memory_equal(&got, &wanted, sizeof got);
        espy_world_destroy(target);
    }
    world = fixture_world;
}

TEST(a_rollback_to_before_a_step_brings_back_the_changes_that_it_played)
{
    espy_world *saved;
    assert_ok(espy_world_create(NULL, &saved));
    add_sensor(add_unit('g', 0, 0), espy_circle(100));
    add_unit('a', 10, 0);
    espy_wall door = add_wall(at(5, -1), at(5, 1));
    step();
    assert_ok(espy_wall_disable(world, door));
    assert_ok(espy_world_copy(saved, world));
    assert_step("enter a 0, alert");
    assert_ok(espy_world_copy(world, saved));
    assert_step("enter a 0, alert");
    espy_world_destroy(saved);
}

TEST(a_copy_of_a_world_with_few_walls_gives_back_the_map_that_it_replaces)
{
    espy_world *other;
    assert_ok(espy_world_create(NULL, &other));
    add_scattered_map();
    assert_ok(espy_world_copy(world, other));
    assert_true(info_of(world).memory < info_of(other).memory + (size_t)16 * KB);
    espy_world_destroy(other);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_map_that_is_over_the_limit_leaves_nothing_behind),
        WORLD_TEST(a_wall_that_any_one_allocation_fails_leaves_nothing_behind),
        WORLD_TEST(a_map_that_is_removed_or_emptied_is_given_back),
        WORLD_TEST(crates_that_are_removed_leave_a_few_bytes_each),
        WORLD_TEST(a_world_that_is_never_stepped_does_not_grow_as_walls_come_and_go),
        WORLD_TEST(removing_disabling_and_enabling_need_no_memory),
        WORLD_TEST(lines_and_sensors_follow_thousands_of_walls_that_come_and_go),
        WORLD_TEST(a_copy_brings_over_every_kind_of_difference_in_walls),
        WORLD_TEST(a_rollback_to_before_a_step_brings_back_the_changes_that_it_played),
        WORLD_TEST(a_copy_of_a_world_with_few_walls_gives_back_the_map_that_it_replaces),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
