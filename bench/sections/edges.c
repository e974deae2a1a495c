/* One visible region among very many edges, in scenes that are kind to it and in scenes that are not. */
#include "harness/canvas.h"
#include "sections.h"

enum { EXTENT = 1000, REPEATS = 3 };

typedef struct scene {
    espy_world *world;
    crowd dice; /* only for its random numbers */
    int edges;
} scene;

static espy_vec2 polar(double distance, double turns)
{
    return (espy_vec2){(float)(distance * cos(2 * M_PI * turns)), (float)(distance * sin(2 * M_PI * turns))};
}

static espy_vec2 anywhere(scene *s)
{
    espy_vec2 place = crowd_random_place(&s->dice);
    return (espy_vec2){place.x - EXTENT, place.y - EXTENT};
}

static void add_edge(scene *s, espy_vec2 from, espy_vec2 to)
{
    espy_wall wall;
    must(espy_wall_add_polyline(s->world, (espy_vec2[]){from, to}, 2, NULL, &wall));
}

static void add_long_edge(scene *s, espy_vec2 middle, double turns)
{
    espy_vec2 half = polar(EXTENT, turns);
    add_edge(s, (espy_vec2){middle.x - half.x, middle.y - half.y}, (espy_vec2){middle.x + half.x, middle.y + half.y});
}

static void add_room(scene *s, double radius, int sides)
{
    for (int i = 0; i < sides; i++) add_edge(s, polar(radius, 1.0 * i / sides), polar(radius, (i + 1.0) / sides));
}

static void posts(scene *s)
{
    float half = 4.0f * EXTENT / (float)s->edges;
    for (int i = 0; i < s->edges / 4; i++) {
        espy_vec2 at = anywhere(s), low = {at.x - half, at.y - half}, high = {at.x + half, at.y + half};
        espy_wall wall;
        must(espy_wall_add_box(s->world, low, high, NULL, &wall));
    }
}

static void room(scene *s) { add_room(s, EXTENT, s->edges); }

static void rooms(scene *s)
{
    for (int i = 0; i < 10; i++) add_room(s, EXTENT * (0.5 + 0.05 * i), s->edges / 10);
}

static void crossing(scene *s)
{
    for (int i = 0; i < s->edges; i++) {
        espy_vec2 middle = anywhere(s);
        add_long_edge(s, middle, crowd_random(&s->dice));
    }
}

static void spokes(scene *s)
{
    for (int i = 0; i < s->edges; i++)
        add_edge(s, polar(0.1 * EXTENT, 1.0 * i / s->edges), polar(0.9 * EXTENT, (i + 0.5) / s->edges));
}

static void tangents(scene *s)
{
    for (int i = 0; i < s->edges; i++)
        add_long_edge(s, polar(0.1 * EXTENT, 1.0 * i / s->edges), 1.0 * i / s->edges + 0.25);
}

/* In order of distance, each shows until the next one hides it. */
static void spiral(scene *s)
{
    for (int i = 0; i < s->edges; i++) {
        double turns = 1.0 * i / s->edges;
        add_long_edge(s, polar(0.1 * EXTENT + turns, turns), turns + 0.25);
    }
}

static void time_region(const options *o, const char *name, void build(scene *), int edges)
{
    if (!wanted(o, name)) return;
    begin_row("%s | %d", name, edges);
    show_progress();
    scene s = {.dice = {.side = 2 * EXTENT, .random_state = o->seed}, .edges = edges};
    must(espy_world_create(NULL, &s.world));
    build(&s);
    espy_query query = espy_query_at(espy_circle(1.5f * EXTENT), (espy_vec2){0, 0});
    espy_canvas canvas = canvas_make(64, 4 * (size_t)edges + 4096, 12 * (size_t)edges + 4096);
    double samples[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double before = seconds_now(o);
        must_draw(espy_draw_query(s.world, &query, &canvas), &canvas);
        samples[i] = seconds_now(o) - before;
    }
    record("points in the outline", AMOUNT, (double)canvas.point_count);
    record("time", SECONDS, summarise(samples, REPEATS).median);
    canvas_free(&canvas);
    espy_world_destroy(s.world);
}

static void run_edges(const options *o)
{
    static const struct {
        const char *name;
        void (*build)(scene *);
    } scenes[] = {{"posts", posts},   {"room", room},         {"rooms", rooms},  {"crossing", crossing},
                  {"spokes", spokes}, {"tangents", tangents}, {"spiral", spiral}};
    for (int i = 0; i < COUNT_OF(scenes); i++)
        for (const int *size = o->sizes; *size; size++) time_region(o, scenes[i].name, scenes[i].build, *size);
}

const section edges_section = {
    .name = "edges",
    .title = "Regions among many edges",
    .about = "One full circle that reaches every edge, with its triangles.",
    .row_headings = "scene | edges",
    .run = run_edges,
    .cases = {"posts room rooms crossing spokes tangents spiral"},
    .sizes = {10000, 100000},
    .steps = 1,
    .runs = 1,
};
