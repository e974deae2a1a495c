/* Who each sensor found in this step and the last, and the stamped diff that turns that into enters and exits. */
#ifndef BENCH_PAIRS_H
#define BENCH_PAIRS_H

#include "crowd/crowd.h"
#include "harness/support.h"
#include <string.h>

typedef struct int_list {
    int *items;
    size_t count, capacity;
} int_list;

static inline void list_reserve(int_list *list, size_t extra)
{
    if (list->count + extra <= list->capacity) return;
    list->capacity = 2 * (list->count + extra);
    list->items = (int *)allocated(realloc(list->items, list->capacity * sizeof(int)));
}

static inline void list_push(int_list *list, int item)
{
    list_reserve(list, 1);
    list->items[list->count++] = item;
}

typedef struct pairs {
    int_list now, before;
    int_list events; /* a sensor and a unit each; an exit has the sensor's bits flipped */
    size_t *first;   /* per sensor: where its units start in the list */
    int *count;
    int *stamp, clock; /* per unit */
} pairs;

static inline pairs pairs_make(const crowd *c)
{
    int_list now = {NEW(int, 1), 0, 1}, before = {NEW(int, 1), 0, 1}, events = {NEW(int, 1), 0, 1};
    pairs p = {now, before, events, NEW(size_t, c->sensor_count), NEW(int, c->sensor_count), NEW(int, c->unit_count),
               0};
    return p;
}

static inline void pairs_free(pairs *p)
{
    free(p->now.items);
    free(p->before.items);
    free(p->events.items);
    free(p->first);
    free(p->count);
    free(p->stamp);
}

static inline void pairs_begin_step(pairs *p)
{
    int_list spare = p->before;
    p->before = p->now;
    p->now = spare;
    p->now.count = 0;
    p->events.count = 0;
}

/* The units appended from `first` on belong to the sensor. */
static inline void pairs_keep(pairs *p, int sensor, size_t first)
{
    p->first[sensor] = first;
    p->count[sensor] = (int)(p->now.count - first);
}

/* The same, with events for those that came and went. */
static inline void pairs_diff(pairs *p, int sensor, size_t first)
{
    int was = ++p->clock;
    int stays = ++p->clock;
    int count = (int)(p->now.count - first), old_count = p->count[sensor], kept = 0;
    const int *before = p->before.items + p->first[sensor], *now = p->now.items + first;
    list_reserve(&p->events, 2 * (size_t)(count + old_count));
    int *stamp = p->stamp, *event = p->events.items + p->events.count;
    for (int k = 0; k < old_count; k++) stamp[before[k]] = was;
    for (int k = 0; k < count; k++) {
        if (stamp[now[k]] == was) {
            stamp[now[k]] = stays;
            kept++;
        } else {
            *event++ = sensor;
            *event++ = now[k];
        }
    }
    for (int k = 0; kept < old_count && k < old_count; k++) {
        if (stamp[before[k]] != was) continue;
        *event++ = ~sensor;
        *event++ = before[k];
    }
    p->events.count = (size_t)(event - p->events.items);
    pairs_keep(p, sensor, first);
}

/* The `found` of any contender whose state starts with its pairs. */
static inline int pairs_found(void *self, int sensor, int *units)
{
    const pairs *p = (const pairs *)self;
    memcpy(units, p->now.items + p->first[sensor], (size_t)p->count[sensor] * sizeof(int));
    return p->count[sensor];
}

#endif
