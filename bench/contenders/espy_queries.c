/* Espy's immediate queries, in a world that has no sensors and is never stepped. */
#include "contender.h"
#include "crowd/populate.h"
#include "pairs.h"

typedef struct asker {
    pairs found;
    population crowd;
    size_t nearest;
    espy_hit *hits;
} asker;

static void *create(const crowd *c, settings chosen)
{
    asker *a = NEW(asker, 1);
    *a = (asker){pairs_make(c), populate(c, NULL, false), (size_t)chosen.nearest, NEW(espy_hit, c->unit_count)};
    return a;
}

static void ask(asker *a, const crowd *c, int s)
{
    const crowd_sensor *sensor = &c->sensors[s];
    espy_query query = espy_query_at(shape_of(sensor), c->position[sensor->owner]);
    query.detects = sensor->detects;
    size_t count, first = a->found.now.count;
    must(a->nearest ? espy_query_nearest(a->crowd.world, &query, a->hits, a->nearest, &count)
                    : espy_query_all(a->crowd.world, &query, a->hits, (size_t)c->unit_count, &count));
    for (size_t k = 0; k < count; k++) list_push(&a->found.now, (int)a->hits[k].user_data);
    pairs_keep(&a->found, s, first);
}

static void move_all_then_ask(void *self, const crowd *c)
{
    asker *a = self;
    population_move(&a->crowd, c);
    pairs_begin_step(&a->found);
    for (int s = 0; s < c->sensor_count; s++) ask(a, c, s);
}

static void move_and_ask_by_turns(void *self, const crowd *c)
{
    asker *a = self;
    pairs_begin_step(&a->found);
    for (int s = 0; s < c->sensor_count; s++) {
        int unit = c->sensors[s].owner;
        must(espy_unit_move(a->crowd.world, a->crowd.units[unit], c->position[unit]));
        ask(a, c, s);
    }
}

static void destroy(void *self)
{
    asker *a = self;
    pairs_free(&a->found);
    population_free(&a->crowd);
    free(a->hits);
    free(a);
}

EXPORTED const contender espy_queries = {"espy_queries", create, move_all_then_ask, pairs_found, NULL, NULL, destroy};
const contender espy_alternating_queries = {NULL, create, move_and_ask_by_turns, pairs_found, NULL, NULL, destroy};
