/* One way of finding who is in range. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "crowd/crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct meter_settings {
    float notice_time, forget_time;
    float near_rate; /* 0 for the default */
    bool meter_events;
} meter_settings;

/* Each contender reads the fields that apply to it. Zeros are the defaults. */
typedef struct settings {
    float cell; /* of a grid */
    espy_simd simd;
    int threads;                  /* above 1, Espy steps through OpenMP */
    bool single_calls;            /* one call per unit in place of the bulk move */
    bool times_tasks;             /* step through a parallel-for that runs on one thread and is timed */
    bool far_wall;                /* one small wall stands far from everybody */
    bool remade_crates;           /* twelve boxes far from everybody are removed and added in each step */
    bool had_tiny_sensor;         /* one was added and removed before the first step */
    bool has_flier;               /* one unit is seen over every wall */
    bool owns_map;                /* one unit owns the tile map, as buildings do their walls */
    bool last_moves;              /* a unit moves and turns before it is removed */
    int nearest;                  /* a query finds this many; 0 is everyone in range */
    float shot_radius;            /* of the disc that is cast; 0 is a ray */
    bool shots_pierce;            /* a cast finds everyone on its way */
    const meter_settings *meters; /* of every sensor; NULL for none */
} settings;

#define MAX_NEAREST 8

/* What Espy did, summed over the steps so far. */
typedef struct tally {
    uint64_t events, pairs, event_hash, allocations;
    size_t memory, peak_memory; /* bytes, as they stand */
    double task_seconds;        /* spent in the parallel-for */
} tally;

typedef struct contender {
    const char *symbol; /* under which another build of Espy has its twin; NULL for a peer */
    void *(*create)(const crowd *c, settings chosen);
    /* The timed part: the moves go in and the answers come out. */
    void (*step)(void *self, const crowd *c);
    /* Writes the units that a sensor found, and returns how many. */
    int (*found)(void *self, int sensor, int *units);
    /* The unit that a sensor picked in a frame with targets, or -1. NULL if it picks none. */
    int (*target)(void *self, int sensor);
    /* Adds the last step to the tally. May be NULL. */
    void (*count)(void *self, tally *total);
    void (*destroy)(void *self);
} contender;

/* Opens the definition of a contender that the benchmark also loads from modules, which hold other builds of Espy. */
#define EXPORTED __attribute__((visibility("default")))

/* These give enters and exits. */
extern const contender espy_events_contender, native_grid, portable_grid, every_pair;
extern const contender nanoflann_events, chipmunk_events, box2d_events;

/* These answer one query per sensor. */
extern const contender espy_queries, espy_alternating_queries, nanoflann_queries;

/* These find what guards see. */
extern const contender espy_regions, ray_fans;

#ifdef __cplusplus
}
#endif

#endif
