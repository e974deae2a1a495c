/* Usage: partner CROWD UNITS STEPS. The native side of the web benchmark. It prints a crowd as JSON; then for each line
 * of input it times STEPS steps and prints their moves, so that Node can do the very same work in turn. */
#include "../../../bench/crowd/populate.h"
#include "../../../bench/harness/support.h"
#include <string.h>
#include <time.h>

enum { SEED = 2027 };

static double milliseconds(void)
{
    struct timespec now;
    if (!timespec_get(&now, TIME_UTC)) fail("there is no clock");
    return (double)(now.tv_sec % 1000000) * 1e3 + (double)now.tv_nsec / 1e6;
}

static void print_points(const char *key, const espy_vec2 *points, int count)
{
    printf("\"%s\":[", key);
    for (int i = 0; i < count; i++) printf("%s%.9g,%.9g", i ? "," : "", points[i].x, points[i].y);
    printf("],");
}

static void print_moves(const crowd *c, const espy_vec2 *positions, const espy_vec2 *facings)
{
    print_points("positions", positions, c->unit_count);
    if (c->has_cones) print_points("facings", facings, c->unit_count);
}

static void print_crowd(const crowd *c)
{
    printf("{");
    print_moves(c, c->position, c->facing);
    printf("\"radius\":%g,\"layers\":[", CROWD_UNIT_RADIUS);
    for (int i = 0; i < c->unit_count; i++) printf("%s%u", i ? "," : "", c->layer[i]);
    printf("],\"sensors\":[");
    for (const crowd_sensor *s = c->sensors; s < c->sensors + c->sensor_count; s++)
        printf("%s{\"owner\":%d,\"range\":%g,\"aspect\":%g,\"fov\":%g,\"detects\":%u}", s > c->sensors ? "," : "",
               s->owner, s->range, s->aspect, s->fov, s->detects);
    printf("]}\n");
}

typedef struct frame {
    espy_vec2 *positions, *facings;
    double time;
    espy_world_info info;
} frame;

/* Each side gets a step's moves fresh in its cache, as from a game. */
static void play_frame(crowd *c, const population *p, frame *f)
{
    size_t size = (size_t)c->unit_count * sizeof(espy_vec2);
    memcpy(c->position, f->positions, size);
    if (c->has_cones) memcpy(c->facing, f->facings, size);
    double start = milliseconds();
    population_move(p, c);
    must(espy_world_step(p->world, CROWD_DT));
    f->time = milliseconds() - start;
    must(espy_world_get_info(p->world, &f->info));
}

static void take_turn(crowd *c, const population *p, frame *frames, const frame *end)
{
    size_t size = (size_t)c->unit_count * sizeof(espy_vec2);
    for (frame *f = frames; f < end; f++) {
        crowd_move(c);
        memcpy(f->positions, c->position, size);
        memcpy(f->facings, c->facing, size);
    }
    for (frame *f = frames; f < end; f++) play_frame(c, p, f);
    for (const frame *f = frames; f < end; f++) {
        printf("{");
        print_moves(c, f->positions, f->facings);
        printf("\"time\":%f,\"held\":%llu,\"simd\":\"%s\"}\n", f->time, (unsigned long long)f->info.held_pairs,
               espy_simd_name(f->info.simd));
    }
}

int main(int argc, char **argv)
{
    if (argc != 4) fail("give a crowd, a number of units and the steps in a turn");
    crowd_kind kind = BATTLE;
    while (strcmp(crowd_name(kind), argv[1]) != 0)
        if (++kind == DUNGEON) fail("there is no open crowd named %s", argv[1]);
    crowd c = crowd_make(kind, (int)strtol(argv[2], NULL, 10), SEED);
    population p = populate(&c, NULL, true);
    print_crowd(&c);
    int steps = (int)strtol(argv[3], NULL, 10);
    frame *frames = NEW(frame, steps);
    frame *end = frames + steps;
    for (frame *f = frames; f < end; f++) {
        f->positions = NEW(espy_vec2, c.unit_count);
        f->facings = NEW(espy_vec2, c.unit_count);
    }
    while (fflush(stdout) == 0 && getchar() != EOF) take_turn(&c, &p, frames, end);
    for (frame *f = frames; f < end; f++) {
        free(f->positions);
        free(f->facings);
    }
    free(frames);
    population_free(&p);
    crowd_free(&c);
    return EXIT_SUCCESS;
}
