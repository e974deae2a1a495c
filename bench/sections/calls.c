/* Every other call that works on a world or a shape, at two sizes ten times apart. */
#include "crowd/populate.h"
#include "harness/canvas.h"
#include "sections.h"

enum { REPEATS = 5, CALLS = 500, MOST_HITS = 256, DOORS = 20 };

/* A stepped world, in which unit i carries sensor i, and room for every kind of answer. */
typedef struct fixture {
    crowd c;
    population p;
    espy_world *world;
    int call, unit; /* the number of the call being made, and the unit that it is about */
    espy_wall doors[DOORS];
    espy_hit hits[MOST_HITS], *targets;
    espy_canvas canvas;
    espy_edge *edges;
    size_t edge_count, count;
    bool answer, *answers;
} fixture;

static espy_vec2 near_unit(const fixture *f, float dx, float dy)
{
    return (espy_vec2){f->c.position[f->unit].x + dx, f->c.position[f->unit].y + dy};
}

static espy_unit unit(const fixture *f) { return f->p.units[f->unit]; }
static espy_sensor sensor(const fixture *f) { return f->p.sensors[f->unit]; }
static espy_wall door(const fixture *f) { return f->doors[f->call]; }
static espy_shape shape(const fixture *f) { return shape_of(&f->c.sensors[f->unit]); }
static espy_pose pose(const fixture *f) { return (espy_pose){f->c.position[f->unit], f->c.facing[f->unit]}; }
static size_t everyone(const fixture *f) { return (size_t)f->c.unit_count; }

static espy_query query(const fixture *f)
{
    espy_query q = espy_query_at(shape(f), f->c.position[f->unit]);
    q.pose = pose(f);
    q.detects = f->c.sensors[f->unit].detects;
    return q;
}

static espy_line line(const fixture *f)
{
    return espy_line_between(f->c.position[f->unit],
                             near_unit(f, 14 * f->c.facing[f->unit].x, 14 * f->c.facing[f->unit].y));
}

static espy_status add_door(fixture *f, espy_wall *wall)
{
    espy_vec2 ends[] = {near_unit(f, 1, -2), near_unit(f, 1, 2)};
    return espy_wall_add_polyline(f->world, ends, 2, NULL, wall);
}

static void set_unit(fixture *f)
{
    espy_unit_def def;
    must(espy_unit_get(f->world, unit(f), &def));
    def.radius *= 1.5f;
    must(espy_unit_set(f->world, unit(f), &def));
}

static void set_sensor(fixture *f)
{
    espy_sensor_def def;
    must(espy_sensor_get(f->world, sensor(f), &def));
    def.shape.range *= 1.1f;
    must(espy_sensor_set(f->world, sensor(f), &def));
}

static void set_door(fixture *f)
{
    espy_wall_def def;
    must(espy_wall_get(f->world, door(f), &def));
    def.layers = 2;
    must(espy_wall_set(f->world, door(f), &def));
}

static void flip_tile(fixture *f)
{
    uint32_t column = (uint32_t)(f->c.position[f->unit].x / TILE_SIZE);
    uint32_t row = (uint32_t)(f->c.position[f->unit].y / TILE_SIZE);
    must(espy_wall_get_tile(f->world, f->p.map, column, row, &f->answer));
    must(espy_wall_set_tile(f->world, f->p.map, column, row, !f->answer));
}

static espy_view screen(const fixture *f)
{
    espy_view view = espy_default_view();
    view.min = near_unit(f, -32, -18);
    view.max = near_unit(f, 32, 18);
    return view;
}

static void unit_add(fixture *f) { populate_unit(f->world, &f->c, f->unit); }

static void unit_remove(fixture *f) { must(espy_unit_remove(f->world, unit(f))); }

static void unit_disable(fixture *f) { must(espy_unit_disable(f->world, unit(f))); }

static void unit_pool(fixture *f)
{
    must(espy_unit_disable(f->world, unit(f)));
    must(espy_unit_enable(f->world, unit(f), crowd_random_place(&f->c)));
}

static void unit_move(fixture *f) { must(espy_unit_move(f->world, unit(f), f->c.position[f->unit])); }

static void unit_teleport(fixture *f) { must(espy_unit_teleport(f->world, unit(f), crowd_random_place(&f->c))); }

static void unit_face(fixture *f) { must(espy_unit_face(f->world, unit(f), (espy_vec2){0, 1})); }

static void unit_state(fixture *f) { must(espy_unit_get_state(f->world, unit(f), &(espy_unit_state){0})); }

static void unit_sensors(fixture *f) { must(espy_unit_sensors(f->world, unit(f), &(espy_sensor){0}, 1, &f->count)); }

static void units_move(fixture *f) { population_move(&f->p, &f->c); }

static void units_priority(fixture *f)
{
    must(espy_units_set_priority(f->world, f->p.units, f->c.radius, everyone(f)));
}

static void sensor_add(fixture *f) { populate_sensor(f->world, &f->c, &f->c.sensors[f->unit], unit(f)); }

static void sensor_remove(fixture *f) { must(espy_sensor_remove(f->world, sensor(f))); }

static void sensor_switch(fixture *f)
{
    must(espy_sensor_disable(f->world, sensor(f)));
    must(espy_sensor_enable(f->world, sensor(f)));
}

static void sensor_state(fixture *f) { must(espy_sensor_get_state(f->world, sensor(f), &(espy_sensor_state){0})); }

static void sensor_held(fixture *f) { must(espy_sensor_held(f->world, sensor(f), f->hits, MOST_HITS, &f->count)); }

static void sensor_holds(fixture *f) { must(espy_sensor_holds(f->world, sensor(f), f->p.units[f->call], &f->answer)); }

static void sensor_target(fixture *f) { must(espy_sensor_target(f->world, sensor(f), f->hits)); }

static void sensor_best(fixture *f) { must(espy_sensor_best(f->world, sensor(f), f->hits, 3, &f->count)); }

static void sensors_target(fixture *f) { must(espy_sensors_target(f->world, f->p.sensors, everyone(f), f->targets)); }

static void sensor_memory(fixture *f) { must(espy_sensor_memory(f->world, sensor(f), &(espy_memory){0})); }

static void query_all(fixture *f)
{
    espy_query q = query(f);
    must(espy_query_all(f->world, &q, f->hits, MOST_HITS, &f->count));
}

static void query_any(fixture *f)
{
    espy_query q = query(f);
    must(espy_query_any(f->world, &q, &f->answer));
}

static void query_count(fixture *f)
{
    espy_query q = query(f);
    must(espy_query_count(f->world, &q, &f->count));
}

static void query_nearest(fixture *f)
{
    espy_query q = query(f);
    must(espy_query_nearest(f->world, &q, f->hits, 1, &f->count));
}

static void query_any_wide(fixture *f)
{
    espy_query q = query(f);
    q.shape.range = 3 * f->c.side;
    must(espy_query_any(f->world, &q, &f->answer));
}

static void query_nearest_wide(fixture *f)
{
    espy_query q = query(f);
    q.shape.range = 3 * f->c.side;
    must(espy_query_nearest(f->world, &q, f->hits, 1, &f->count));
}

static void line_clear(fixture *f)
{
    espy_line l = line(f);
    must(espy_line_clear(f->world, &l, &f->answer));
}

static void line_cast(fixture *f)
{
    espy_line l = line(f);
    must(espy_line_cast(f->world, &l, &(espy_wall_hit){0}));
}

static void wall_polyline(fixture *f) { must(add_door(f, &(espy_wall){0})); }

static void wall_box(fixture *f)
{
    must(espy_wall_add_box(f->world, near_unit(f, 1, 1), near_unit(f, 3, 3), NULL, &(espy_wall){0}));
}

static void wall_tiles(fixture *f) { populate_map(f->world, &f->c.map); }

static void wall_disable(fixture *f) { must(espy_wall_disable(f->world, door(f))); }

static void wall_switch(fixture *f)
{
    wall_disable(f);
    must(espy_wall_enable(f->world, door(f)));
}

static void wall_remove(fixture *f) { must(espy_wall_remove(f->world, door(f))); }

static void wall_edges(fixture *f) { must(espy_wall_edges(f->world, f->p.map, f->edges, f->edge_count, &f->count)); }

static void shape_touches(fixture *f)
{
    must(espy_shape_touches(shape(f), pose(f), near_unit(f, 3, 4), 0.5f, &f->answer));
}

static void shape_each(fixture *f)
{
    must(espy_shape_touches_each(shape(f), pose(f), f->c.position, f->c.radius, everyone(f), f->answers));
}

static void draw_shape(fixture *f) { must_draw(espy_draw_shape(shape(f), pose(f), &f->canvas), &f->canvas); }

static void draw_sensor(fixture *f) { must_draw(espy_draw_sensor(f->world, sensor(f), &f->canvas), &f->canvas); }

static void draw_world(fixture *f)
{
    espy_view view = screen(f);
    must_draw(espy_draw_world(f->world, &view, &f->canvas), &f->canvas);
}

static void nothing(fixture *f) { (void)f; }

/* How often a call is made in one timing: for units spread through the crowd, a few times, or for the whole world. */
typedef enum extent { MANY = CALLS, FEW = DOORS, WHOLE = 1 } extent;

static const struct call {
    const char *label;
    void (*make)(fixture *f);
    crowd_kind kind;
    extent times;
    enum { READS, CHANGES } changes;
} calls[] = {
    {"unit_add", unit_add, BATTLE, MANY, CHANGES},
    {"unit_remove", unit_remove, BATTLE, MANY, CHANGES},
    {"unit_disable", unit_disable, BATTLE, MANY, CHANGES},
    {"unit_disable, unit_enable", unit_pool, BATTLE, MANY, CHANGES},
    {"unit_move", unit_move, BATTLE, MANY, CHANGES},
    {"unit_teleport", unit_teleport, BATTLE, MANY, CHANGES},
    {"unit_face", unit_face, STEALTH, MANY, CHANGES},
    {"unit_get, unit_set", set_unit, BATTLE, MANY, CHANGES},
    {"unit_get_state", unit_state, BATTLE, MANY, READS},
    {"unit_sensors", unit_sensors, BATTLE, MANY, READS},
    {"units_move, everyone", units_move, STEALTH, WHOLE, CHANGES},
    {"units_set_priority, everyone", units_priority, BATTLE, WHOLE, CHANGES},
    {"sensor_add", sensor_add, BATTLE, MANY, CHANGES},
    {"sensor_remove", sensor_remove, BATTLE, MANY, CHANGES},
    {"sensor_disable, sensor_enable", sensor_switch, BATTLE, MANY, CHANGES},
    {"sensor_get, sensor_set", set_sensor, BATTLE, MANY, CHANGES},
    {"sensor_get_state", sensor_state, BATTLE, MANY, READS},
    {"sensor_held", sensor_held, BATTLE, MANY, READS},
    {"sensor_holds", sensor_holds, BATTLE, MANY, READS},
    {"sensor_target", sensor_target, BATTLE, MANY, READS},
    {"sensor_best, 3", sensor_best, BATTLE, MANY, READS},
    {"sensors_target, everyone", sensors_target, BATTLE, WHOLE, READS},
    {"sensor_memory", sensor_memory, BATTLE, MANY, READS},
    {"query_all", query_all, BATTLE, MANY, READS},
    {"query_all, cone among walls", query_all, DUNGEON, MANY, READS},
    {"query_any", query_any, BATTLE, MANY, READS},
    {"query_count", query_count, BATTLE, MANY, READS},
    {"query_nearest, 1", query_nearest, BATTLE, MANY, READS},
    {"query_any, range over the whole crowd", query_any_wide, BATTLE, MANY, READS},
    {"query_nearest, 1, range over the whole crowd", query_nearest_wide, BATTLE, MANY, READS},
    {"line_clear", line_clear, DUNGEON, MANY, READS},
    {"line_cast", line_cast, DUNGEON, MANY, READS},
    {"wall_add_polyline, a door", wall_polyline, DUNGEON, FEW, CHANGES},
    {"wall_add_box", wall_box, DUNGEON, FEW, CHANGES},
    {"wall_add_tiles, the whole map", wall_tiles, DUNGEON, WHOLE, CHANGES},
    {"wall_get_tile, wall_set_tile", flip_tile, DUNGEON, FEW, CHANGES},
    {"wall_disable, a door", wall_disable, DUNGEON, FEW, CHANGES},
    {"wall_disable, wall_enable", wall_switch, DUNGEON, FEW, CHANGES},
    {"wall_get, wall_set", set_door, DUNGEON, FEW, CHANGES},
    {"wall_remove, a door", wall_remove, DUNGEON, FEW, CHANGES},
    {"wall_edges, the whole map", wall_edges, DUNGEON, WHOLE, READS},
    {"shape_touches", shape_touches, STEALTH, MANY, READS},
    {"shape_touches_each, everyone", shape_each, STEALTH, WHOLE, READS},
    {"draw_shape", draw_shape, BATTLE, MANY, READS},
    {"draw_sensor, among walls", draw_sensor, DUNGEON, MANY, READS},
    {"draw_world, a view of 64 by 36", draw_world, DUNGEON, FEW, READS},
    {"none, in battle", nothing, BATTLE, WHOLE, CHANGES},
    {"none, in the dungeon", nothing, DUNGEON, WHOLE, CHANGES},
};

static void set_up(fixture *f, const options *o, crowd_kind kind, int size)
{
    *f = (fixture){.c = crowd_make(kind, size, o->seed), .targets = NEW(espy_hit, size), .answers = NEW(bool, size)};
    f->p = populate(&f->c, NULL, true);
    f->world = f->p.world;
    f->canvas = canvas_make(1 << 13, 1 << 16, 1 << 17);
    if (kind == DUNGEON) {
        for (int n = 0; n < DOORS; n++) {
            f->unit = n % size;
            must(add_door(f, &f->doors[n]));
        }
        must(espy_wall_edges(f->world, f->p.map, NULL, 0, &f->edge_count));
    }
    f->edges = NEW(espy_edge, f->edge_count);
    for (int step = 0; step < 2; step++) must(espy_world_step(f->world, CROWD_DT));
    crowd_move(&f->c);
}

static void tear_down(fixture *f)
{
    population_free(&f->p);
    crowd_free(&f->c);
    canvas_free(&f->canvas);
    free(f->targets);
    free(f->answers);
    free(f->edges);
}

typedef struct cost {
    double call, next_step;
} cost;

/* A call that only reads is repeated on one world, for other units each time. */
static cost measure(const options *o, const struct call *call, int size)
{
    int times = (int)call->times < size ? (int)call->times : size;
    double call_times[REPEATS], step_times[REPEATS];
    fixture f;
    set_up(&f, o, call->kind, size);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (call->changes && repeat > 0) {
            tear_down(&f);
            set_up(&f, o, call->kind, size);
        }
        double start = seconds_now(o);
        for (f.call = 0; f.call < times; f.call++) {
            f.unit = (f.call * (size / times) + repeat) % size;
            call->make(&f);
        }
        double called = seconds_now(o);
        if (call->changes) must(espy_world_step(f.world, CROWD_DT));
        step_times[repeat] = seconds_now(o) - called;
        call_times[repeat] = (called - start) / times;
    }
    tear_down(&f);
    return (cost){summarise(call_times, REPEATS).median, summarise(step_times, REPEATS).median};
}

static void run_calls(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        for (const struct call *call = calls; call < calls + COUNT_OF(calls); call++) {
            begin_row("%s | %d | %d", call->label, (int)call->times, *size);
            show_progress();
            cost small = measure(o, call, (*size + 9) / 10);
            cost large = measure(o, call, *size);
            record("at a tenth", SECONDS, small.call);
            record("at full size", SECONDS, large.call);
            record("growth", RATIO, large.call / small.call);
            if (!call->changes) continue;
            record("next step at a tenth", SECONDS, small.next_step);
            record("next step at full size", SECONDS, large.next_step);
        }
    }
}

const section calls_section = {
    .name = "calls",
    .title = "Other calls",
    .about = "The time per call, at a size and at a tenth of it. A change may leave work to the next step, so that "
             "step is timed too, after all the calls and with nobody else moving.",
    .row_headings = "espy_… | calls | units",
    .run = run_calls,
    .sizes = {20000},
    .steps = 1,
    .runs = 1,
};
