/* One long seeded run that uses every feature, and must give one hash everywhere. It needs no test framework.
 *
 * Usage: golden [INSTRUCTION_SET...]
 * It plays once on each set that is named. With none, it plays on all that are here, and then on 2 and 7 threads.
 * Each time it also opens the committed saves, so run it from the project's root.
 * A change that is meant to alter an answer, a drawing or the seeded game needs the new hash below. */
#include "../game/crew.h"
#include "../game/hash.h"
#include "../game/require.h"
#include "../game/saved_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const uint64_t golden_hash = 0xa7f1224e06640c12;

/* It is played some fifty times in all, under emulators too. */
enum { MOST_STEPS = 24, CROWD_STEPS = 3 };

static void hash_drawing(game *g, const call *c)
{
    static espy_figure figures[64];
    static espy_vec2 points[1024], corners[1024];
    espy_canvas canvas = espy_default_canvas();
    canvas.figures = figures, canvas.figure_capacity = COUNT(figures);
    canvas.points = points, canvas.point_capacity = COUNT(points);
    canvas.corners = corners, canvas.corner_capacity = COUNT(corners);
    if (c->kind == ASK_QUERY) REQUIRE_OK(espy_draw_query(g->world, &c->query, &canvas));
    if (c->kind == ASK_SENSOR) espy_draw_sensor(g->world, c->sensor, &canvas);
    if (c->kind == SAVE && g->style->units < 100) REQUIRE_OK(espy_draw_world(g->world, NULL, &canvas));

    uint64_t counts[] = {canvas.figure_count, canvas.point_count, canvas.corner_count};
    HASH(&g->hash, counts);
    for (size_t i = 0; i < canvas.figure_count && i < COUNT(figures); i++) HASH_THROUGH(&g->hash, figures[i], alert);
    for (size_t i = 0; i < canvas.point_count && i < COUNT(points); i++) HASH(&g->hash, points[i]);
    for (size_t i = 0; i < canvas.corner_count && i < COUNT(corners); i++) HASH(&g->hash, corners[i]);
}

static espy_status draw_too(game *g, call *c)
{
    hash_drawing(g, c);
    return call_library(g->world, g->saved_world, c);
}

static bool gives_golden_hash(const espy_world_def *def, uint32_t threads)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < style_count; i++) {
        style played = styles[i];
        uint32_t most_steps = played.units > 300 ? CROWD_STEPS : MOST_STEPS;
        if (played.steps > most_steps) played.steps = most_steps;
        game g = game_create(&played, (dice){.state = 100 + i}, def);
        g.perform = draw_too;
        game_play(&g);
        HASH(&hash, g.hash);
        game_destroy(&g);
    }
    bool is_golden = saved_files_play(def) && hash == golden_hash;
    printf("%016" PRIx64 " %s, %" PRIu32 " thread(s): %s\n", hash, espy_simd_name(def->simd), threads,
           is_golden ? "golden" : "DIFFERS");
    return is_golden;
}

static bool is_golden_on(const char *name)
{
    espy_world_def def = espy_default_world_def();
    for (def.simd = ESPY_SIMD_SCALAR; is_instruction_set(def.simd); def.simd++)
        if (can_run(def.simd) && strcmp(name, espy_simd_name(def.simd)) == 0) return gives_golden_hash(&def, 1);
    printf("%s cannot be run here\n", name);
    return false;
}

static bool is_golden_everywhere(void)
{
    bool golden = true;
    espy_world_def def = espy_default_world_def();
    for (def.simd = ESPY_SIMD_SCALAR; is_instruction_set(def.simd); def.simd++)
        if (can_run(def.simd)) golden &= gives_golden_hash(&def, 1);
#if !defined(__wasi__) && !defined(_MSC_VER) /* neither has POSIX threads */
    def.simd = ESPY_SIMD_BEST;
    def.parallel_for = crew_parallel_for;
    for (crew c = {.threads = 2}; c.threads <= 7; c.threads += 5) {
        def.parallel_context = &c;
        golden &= gives_golden_hash(&def, c.threads);
    }
#endif
    return golden;
}

int main(int argc, char **argv)
{
    if (argc == 1) return !is_golden_everywhere();
    bool golden = true;
    for (int i = 1; i < argc; i++) golden &= is_golden_on(argv[i]);
    return !golden;
}
