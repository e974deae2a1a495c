/* Short moves from the very outline of a shape, one pair at a time, where the filter's margins are at their tightest.
 */
#include "../game/game.h"
#include "fixture.h"

#include <math.h>

typedef struct pair {
    espy_shape shape;
    espy_pose pose;
    espy_vec2 centre;
    float radius;
} pair;

static bool touches(pair p)
{
    bool touching = false;
    assert_ok(espy_shape_touches(p.shape, p.pose, p.centre, p.radius, &touching));
    return touching;
}

static float roll_angle(dice *d) { return (float)roll(d, 6283) / 1000; }

static espy_vec2 shifted(espy_vec2 point, float angle, float length)
{
    return at(point.x + cosf(angle) * length, point.y + sinf(angle) * length);
}

/* Puts the unit on the last float inside the outline, or on the first outside. */
static void place_on_outline(pair *p, dice *d)
{
    espy_vec2 facing = p->pose.facing;
    float ahead = p->shape.range * (float)(1 + roll(d, 15)) / 16 / hypotf(facing.x, facing.y / p->shape.aspect);
    espy_vec2 ends[2] = {at(facing.x * ahead, facing.y * ahead)};
    ends[1] = shifted(ends[0], roll_angle(d), 10 * (p->shape.range + p->radius));
    for (int i = 0; i < 40; i++) {
        p->centre = at((ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2);
        ends[!touches(*p)] = p->centre;
    }
    p->centre = ends[roll(d, 2)];
}

static void assert_held_if_touching(pair p, espy_sensor sensor, espy_unit unit)
{
    step();
    bool held = false;
    assert_ok(espy_sensor_holds(world, sensor, unit, &held));
    assert_int_equal(held, touches(p));
}

/* Returns whether the move crossed the outline. */
static bool play_one_move(dice *d)
{
    static const float aspects[] = {0.25f, 0.5f, 1, 3}, fovs[] = {20, 90, 180, 360, 360}, radii[] = {0, 0.5f, 30};
    static const float lengths[] = {1e-6f, 1e-3f, 0.3f, 2};
    pair p = {.shape = espy_circle(10)};
    p.shape.aspect = PICK(d, aspects);
    p.shape.fov = PICK(d, fovs);
    p.radius = PICK(d, radii);
    float facing = roll_angle(d);
    p.pose.facing = shifted(at(0, 0), facing, 1);
    place_on_outline(&p, d);

    espy_unit guard = add_unit('g', 0, 0), unit = add_unit('u', p.centre.x, p.centre.y);
    /* Bystanders at both far ends part the two in the index. Otherwise the guard, at the apex, always looks close. */
    for (int i = 0; i < 14; i++)
        add_unit('b', p.centre.x * (i % 2 ? 1e4f : -1e4f), p.centre.y * (i % 2 ? 1e4f : -1e4f));
    EDIT(unit, guard, layers = 0);
    EDIT(unit, unit, radius = p.radius);
    assert_ok(espy_unit_face(world, guard, p.pose.facing));
    espy_sensor sensor = add_sensor(guard, p.shape);
    assert_held_if_touching(p, sensor, unit);

    bool before = touches(p);
    float length = PICK(d, lengths), angle = roll_angle(d);
    uint32_t mover = roll(d, 3);
    if (mover < 2) p.centre = shifted(p.centre, angle, length);
    if (mover == 1) p.pose.position = shifted(p.pose.position, angle, -length);
    if (mover == 2) p.pose.facing = shifted(at(0, 0), facing + cosf(angle) * length / 10, 1);
    assert_ok(espy_units_move(world, (espy_unit[]){guard, unit}, (espy_vec2[]){p.pose.position, p.centre},
                              (espy_vec2[]){p.pose.facing, {1, 0}}, 2));
    assert_held_if_touching(p, sensor, unit);
    return before != touches(p);
}

TEST(a_unit_is_held_exactly_when_it_touches)
{
    enum { MOVES = 8000 };
    espy_world_def def = espy_default_world_def();
    for (def.simd = ESPY_SIMD_SCALAR; is_instruction_set(def.simd); def.simd++) {
        if (!can_run(def.simd)) continue;
        dice d = {.state = 1};
        int crossings = 0;
        for (int i = 0; i < MOVES; i++) {
            assert_ok(espy_world_create(&def, &world));
            crossings += play_one_move(&d);
            espy_world_destroy(world);
        }
        assert_true(crossings > MOVES / 5);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_unit_is_held_exactly_when_it_touches)};
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
