/* The filter's pads and margins. Each trial has one pair that is within a few floats of a boundary at some time in the
 * step: of the shape, of the limit on turns, or of a wall. A world with no filter must give the same bytes.
 *
 * Each of the two has an escort that nobody detects, which moves with it. With enough of those it has a leaf or a twig
 * to itself, whose box is then a close call too, and its move may be the flow.
 *
 * Usage: close_calls_test [TEST_PATTERN [TIMES_AS_MANY_TRIALS]] */
#include "../../src/api/checked.h"
#include "../game/hash.h"
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

static uint32_t trial_factor = 1;

typedef struct vector {
    double x, y;
} vector;

static vector plus(vector a, vector b, double times) { return (vector){a.x + b.x * times, a.y + b.y * times}; }
static vector toward(double angle) { return (vector){cos(angle), sin(angle)}; }
static vector polar(double length, double angle) { return plus((vector){0, 0}, toward(angle), length); }
static double radians(double degrees) { return degrees * acos(-1) / 180; }
static double fraction(dice *d) { return roll(d, 1 << 30) / (double)(1 << 30); }
static double either_sign(dice *d) { return chance(d, 50) ? 1 : -1; }

static espy_vec2 rounded(vector v) { return at((float)fmax(-1e9, fmin(v.x, 1e9)), (float)fmax(-1e9, fmin(v.y, 1e9))); }

/* Boxes are tight along the axes. */
static double any_angle(dice *d) { return radians(chance(d, 60) ? 90 * roll(d, 4) : 360 * fraction(d)); }

/* A share of a length, on the scale of rounding or of the rules' tolerance. */
static double hair(dice *d)
{
    static const double sizes[] = {0, 1e-7, 3e-7, 1e-6, 2e-6};
    double size = PICK(d, sizes);
    return size * (2 * fraction(d) - 1);
}

enum { WATCHER, TARGET, SIDES };

typedef struct trial {
    espy_sensor_def sensor;
    float radius;
    espy_vec2 from[SIDES], to[SIDES];
    espy_vec2 facings[2];
    bool has_wall;
    espy_vec2 wall[2];
} trial;

static espy_sensor_def any_sensor_def(dice *d)
{
    static const float fovs[] = {360, 360, 360, 1e-6F, 1, 30, 90, 90, 180, 200, 300};
    static const float aspects[] = {1, 1, 0.5F, 0.3F, 2.7F};
    espy_sensor_def def = espy_default_sensor_def();
    def.detects = 1;
    def.shape.range = (float)(1 + fraction(d));
    def.shape.range = ldexpf(def.shape.range, roll_signed(d, 6));
    def.shape.fov = PICK(d, fovs);
    def.shape.aspect = PICK(d, aspects);
    if (chance(d, 20)) def.shape.min_range = def.shape.range * (float)(0.9 * fraction(d));
    if (chance(d, 10)) def.exit_margin = def.shape.range * (float)(0.3 * fraction(d));
    if (chance(d, 50)) def.max_sweep = (float)(1 + 178 * fraction(d));
    return def;
}

/* Where on the ground a unit's centre just touches a shape, and the direction that leads away from it. */
typedef struct touch {
    vector offset;
    double outward, facing;
} touch;

static touch any_touch(dice *d, espy_shape shape, double radius)
{
    double half = radians(shape.fov / 2);
    double side = either_sign(d);
    double outward = any_angle(d);
    double bearing = side * half; /* of the shape's nearest point, from the facing */
    double distance = shape.range;
    double turn_out = 0; /* from that bearing to `outward` */
    switch (roll(d, 7)) {
    case 0: /* the rim */
    case 1: bearing *= fraction(d); break;
    case 2: /* a tip */ turn_out = side * radians(90) * fraction(d); break;
    case 3: /* an edge */
        distance += (shape.min_range - distance) * fraction(d);
        turn_out = side * radians(90);
        break;
    case 4: /* an edge's inner end */
        distance = shape.min_range;
        turn_out = side * radians(90) * (1 + fraction(d));
        break;
    case 5: /* behind the eye, where the edges' lines go on */
        bearing += radians(180);
        distance *= fraction(d);
        turn_out = side * radians(90);
        break;
    default: /* the hole */
        bearing *= fraction(d);
        distance = shape.min_range;
        turn_out = radians(180);
    }
    double gap = radius + 1e-6 * shape.range * roll(d, 2);
    gap += (shape.range + radius) * hair(d);
    if (chance(d, 15)) gap += 5e-4 * shape.range * fraction(d); /* as far as the pieces of a turn may stray */
    return (touch){plus(polar(distance, outward - turn_out), toward(outward), gap), outward,
                   outward - turn_out - bearing};
}

static vector any_move(dice *d, double range, double angle)
{
    static const double lengths[] = {0, 0, 1e-5, 0.01, 0.3, 1, 3.5, 10, 30, 1000, 1e5};
    double length = range * PICK(d, lengths);
    return polar(length * (0.5 + fraction(d)), angle);
}

static double any_turn(dice *d, double max_sweep)
{
    static const double turns[] = {0, 0, 0, 1e-6, 1e-4, 0.002, 0.03, 0.3, 1, 2.5};
    double turn = chance(d, 15) ? radians(max_sweep + 1e-5) * (1 + hair(d)) : PICK(d, turns);
    return turn * either_sign(d);
}

/* One end of it is on the line of sight, or it runs across that line close by the eye or the target. */
static void place_wall(dice *d, trial *t, vector eye, vector target)
{
    vector line = plus(target, eye, -1);
    double along = chance(d, 50) ? fraction(d) : roll(d, 2);
    vector point = plus(eye, line, along + hair(d));
    double angle = any_angle(d);
    vector half = polar(t->sensor.shape.range * ldexp(1, roll_signed(d, 5)), angle);
    t->has_wall = true;
    t->wall[0] = rounded(plus(point, half, 1));
    t->wall[1] = rounded(plus(point, half, chance(d, 50) ? 0 : -1));
}

static trial any_trial(dice *d, bool with_wall)
{
    static const double radii[] = {0, 0, 0, 0.05, 0.05, 1, 30, 1000, 1e4};
    static const double distances[] = {0, 0, 1, 100, 1e4, 1e6};
    trial t = {.sensor = any_sensor_def(d)};
    double range = t.sensor.shape.range;
    double aspect = t.sensor.shape.aspect;
    t.radius = (float)(range * PICK(d, radii));
    touch close = any_touch(d, t.sensor.shape, t.radius);
    if (with_wall && chance(d, 50)) close.offset = polar(range * fraction(d), close.facing);
    double time = chance(d, 50) ? fraction(d) : roll(d, 2);

    /* Near the origin and at rest, positions are fine enough to fall within one rounding of the boundary. */
    double activity = chance(d, 30) ? 0 : 1;
    double distance = activity * range * PICK(d, distances);
    vector eye = polar(distance, radians(360) * fraction(d));
    vector target = plus(eye, (vector){close.offset.x, close.offset.y * aspect}, 1);
    double heading = chance(d, 70) ? close.outward + radians(90) * roll(d, 4) : any_angle(d);
    vector relative = any_move(d, activity * range, heading);
    relative.y *= aspect;
    vector shared = {0, 0};
    if (chance(d, 50)) shared = any_move(d, activity * range, any_angle(d));
    double watchers_part = roll(d, 2);
    vector moves[SIDES] = {plus(shared, relative, -watchers_part), plus(shared, relative, 1 - watchers_part)};
    vector places[SIDES] = {eye, target};
    for (int side = 0; side < SIDES; side++) {
        t.from[side] = rounded(plus(places[side], moves[side], -time));
        t.to[side] = rounded(plus(places[side], moves[side], 1 - time));
    }
    double turn = activity * any_turn(d, t.sensor.max_sweep);
    for (int end = 0; end < 2; end++) {
        vector facing = toward(close.facing + turn * (end - time));
        t.facings[end] = rounded((vector){facing.x, facing.y * aspect});
    }
    if (with_wall) place_wall(d, &t, eye, target);
    return t;
}

enum { LARGEST_PARTY = 256 };

/* The first of each side's party is the one that matters. */
typedef struct stage {
    espy_world *world;
    espy_sensor sensor;
    uint32_t sizes[SIDES];
    espy_unit units[SIDES * LARGEST_PARTY];
} stage;

static void set_stage(stage *s, espy_simd simd, uint32_t watchers, uint32_t targets)
{
    espy_world_def def = espy_default_world_def();
    def.simd = simd;
    *s = (stage){.sizes = {watchers, targets}};
    assert_ok(espy_world_create(&def, &s->world));
    espy_unit_def unit = espy_default_unit_def();
    for (uint32_t i = 0; i < watchers + targets; i++) {
        unit.layers = i == watchers ? 3 : 2;
        assert_ok(espy_unit_add(s->world, at(0, 0), &unit, &s->units[i]));
    }
    espy_sensor_def sensor = espy_default_sensor_def();
    sensor.shape.range = 1;
    assert_ok(espy_sensor_add(s->world, s->units[0], &sensor, &s->sensor));
}

static void hash_step(const stage *s, uint64_t *hash)
{
    espy_hit target;
    assert_ok(espy_world_step(s->world, 1));
    assert_ok(espy_sensor_target(s->world, s->sensor, &target));
    espy_events events = espy_world_events(s->world);
    hash_bytes(hash, events.items, events.count * sizeof *events.items);
    HASH(hash, target.unit);
}

/* Steps once to take up the trial's start, and again to play it. Returns a hash of what the two steps gave. */
static uint64_t play_trial(const stage *s, const trial *t)
{
    uint64_t hash = 0;
    espy_wall wall = {0};
    if (t->has_wall) assert_ok(espy_wall_add_polyline(s->world, t->wall, 2, NULL, &wall));
    assert_ok(espy_sensor_set(s->world, s->sensor, &t->sensor));
    espy_unit_def def;
    assert_ok(espy_unit_get(s->world, s->units[s->sizes[WATCHER]], &def));
    def.radius = t->radius;
    assert_ok(espy_unit_set(s->world, s->units[s->sizes[WATCHER]], &def));
    uint32_t count = s->sizes[WATCHER] + s->sizes[TARGET];
    espy_vec2 ends[SIDES * LARGEST_PARTY];
    for (uint32_t i = 0; i < count; i++) {
        int side = i < s->sizes[WATCHER] ? WATCHER : TARGET;
        assert_ok(espy_unit_teleport(s->world, s->units[i], t->from[side]));
        ends[i] = t->to[side];
    }
    assert_ok(espy_unit_face(s->world, s->units[0], t->facings[0]));
    hash_step(s, &hash);

    assert_ok(espy_units_move(s->world, s->units, ends, NULL, count));
    assert_ok(espy_unit_face(s->world, s->units[0], t->facings[1]));
    hash_step(s, &hash);
    if (t->has_wall) assert_ok(espy_wall_remove(s->world, wall));
    return hash;
}

static void assert_filter_drops_nothing(uint32_t watchers, uint32_t targets, uint32_t trials, espy_simd simd)
{
    stage filtered;
    stage unfiltered;
    set_stage(&filtered, simd, watchers, targets);
    set_stage(&unfiltered, simd, watchers, targets);
    espy_world_drop_filter(unfiltered.world);
    dice d = {.state = watchers * 1000 + targets + simd};
    uint32_t eventful = 0;
    for (uint32_t i = 0; i < trials * trial_factor; i++) {
        trial t = any_trial(&d, i % 3 == 0);
        if (play_trial(&filtered, &t) != play_trial(&unfiltered, &t))
            fail_msg("trial %u of %u and %u differs on %s", i, watchers, targets, espy_simd_name(simd));
        eventful += espy_world_events(filtered.world).count > 0;
    }
    assert_in_range(eventful, trials * trial_factor / 10, trials * trial_factor * 4 / 5);
    espy_world_destroy(filtered.world);
    espy_world_destroy(unfiltered.world);
}

/* The best instruction set may fuse a multiply and an add, and the scalar one never does. */
TEST(a_lone_pair_is_never_dropped)
{
    assert_filter_drops_nothing(1, 1, 100000, ESPY_SIMD_BEST);
    assert_filter_drops_nothing(1, 1, 20000, ESPY_SIMD_SCALAR);
}

TEST(a_pair_in_two_leaves_is_never_dropped) { assert_filter_drops_nothing(16, 16, 60000, ESPY_SIMD_BEST); }

TEST(a_bullet_is_never_dropped) { assert_filter_drops_nothing(16, 1, 30000, ESPY_SIMD_BEST); }

TEST(a_pair_in_two_twigs_is_never_dropped)
{
    assert_filter_drops_nothing(LARGEST_PARTY, LARGEST_PARTY, 2000, ESPY_SIMD_BEST);
}

/* The judge takes this path as straight in the sensor's frame, and so as 0.04% of the range nearer than it is. */
TEST(a_bullet_along_the_edge_of_a_cone_that_barely_turns_is_not_dropped)
{
    trial t = {.sensor = espy_default_sensor_def(),
               .from[TARGET] = {-10, 3e-4F},
               .to[TARGET] = {10, 3e-4F},
               .facings = {rounded(toward(radians(-45) - 4e-5)), rounded(toward(radians(-45) + 4e-5))}};
    t.sensor.shape = espy_cone(1, 90);
    stage filtered;
    stage unfiltered;
    set_stage(&filtered, ESPY_SIMD_BEST, 1, 1);
    set_stage(&unfiltered, ESPY_SIMD_BEST, 1, 1);
    espy_world_drop_filter(unfiltered.world);
    assert_int_equal(play_trial(&filtered, &t), play_trial(&unfiltered, &t));
    assert_true(espy_world_events(unfiltered.world).count > 0);
    espy_world_destroy(filtered.world);
    espy_world_destroy(unfiltered.world);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_pair_is_never_dropped),
        cmocka_unit_test(a_pair_in_two_leaves_is_never_dropped),
        cmocka_unit_test(a_bullet_is_never_dropped),
        cmocka_unit_test(a_pair_in_two_twigs_is_never_dropped),
        cmocka_unit_test(a_bullet_along_the_edge_of_a_cone_that_barely_turns_is_not_dropped),
    };
    select_tests(argc, argv);
    if (argc > 2) trial_factor = (uint32_t)strtoul(argv[2], NULL, 10);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
