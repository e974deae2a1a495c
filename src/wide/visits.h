/* Tests the visits that a batch has listed, and passes on the pairs that survive. */
#ifndef WIDE_VISITS_H
#define WIDE_VISITS_H

#include "wide/sift.h"
#include "wide/sightlines.h"

/* A form is a set of things that sensors use. Each has a list and a loop of its own. */
enum { WIDE_PLAIN_RANGES = 0, WIDE_FORMS = 6 };

/* The plain forms trust old poses, so they are not for a sensor that has jumped, nor for leaves with fresh units. */
ESPY_INLINE uint64_t wide_sensors_of_form(const wide_batch *batch, int form, bool fresh)
{
    uint64_t shaped = form & WIDE_CONES ? batch->cones : ~batch->cones, changed = fresh ? UINT64_MAX : batch->jumped;
    if (form & WIDE_EXTRAS) return shaped & ~batch->plain;
    return shaped & batch->plain & (form & WIDE_CHANGES ? changed : ~changed);
}

enum { WIDE_MAX_LEAVES = 256 };

typedef struct wide_visits {
    const espy_leaf *leaves[WIDE_MAX_LEAVES];
    uint32_t leaf_count, counts[WIDE_FORMS];
    wide_visit_list lists[WIDE_FORMS];
    wide_float radius;   /* the largest in the leaves, in some lane */
    float travel_square; /* of the longest path in them */
    uint32_t unsifted;   /* lists to go before sifting is tried again */
    bool streaks;        /* the leaves are those of the tree of streaks */
} wide_visits;

typedef struct wide_filter {
    wide_batch batch;

    wide_visits visits;
    wide_sightlines sight;
    const espy_world *world;
    espy_filter_job job;
    bool walled;
} wide_filter;

ESPY_INLINE bool wide_has_room(wide_filter *filter, size_t count)
{
    filter->job.overflowed |= filter->job.count + count > filter->job.capacity;
    return !filter->job.overflowed;
}

static void wide_flush_lines(wide_filter *filter)
{
    wide_sightlines *sight = &filter->sight;
    wide_test_sightlines(sight);
    if (!wide_has_room(filter, sight->count)) return;
    uint64_t *out = filter->job.candidates + filter->job.count;
    for (const wide_line *line = sight->lines; line < sight->lines + sight->count; line++) {
        *out = espy_candidate(filter->batch.sensor[line->index], line->unit, (line->doubtful == 0) & line->whole);
        /* A ghost's line proves nothing: its unit may have owned the wall. */
        out += ((line->hidden == 0) | !line->whole) & (!line->steady | (line->doubtful != 0)) &
               (line->unit != filter->batch.carrier[line->index]);
    }
    filter->job.count = (size_t)(out - filter->job.candidates);
}

/* What the tests found for each visit of a list, as lanes. */
typedef struct wide_findings {
    uint8_t dropped[WIDE_MAX_VISITS + 64], steady[WIDE_MAX_VISITS];
} wide_findings;

/* The pairs that survive up to 64 visits. Here `leaf` is a lane, and `sensor` counts visits from `first`. */
typedef struct wide_survivors {
    wide_visit_list pairs;
    size_t first, count;
} wide_survivors;

ESPY_INLINE void wide_pass_to_judge(wide_filter *filter, const wide_visit_list *list, const wide_survivors *survivors)
{
    const wide_batch *batch = &filter->batch;
    if (!wide_has_room(filter, survivors->count)) return;
    uint64_t *out = filter->job.candidates + filter->job.count;
    for (size_t i = 0; i < survivors->count; i++) {
        size_t visit = survivors->first + survivors->pairs.sensor[i];
        const espy_leaf *leaf = filter->visits.leaves[list->leaf[visit]];
        uint32_t index = list->sensor[visit], lane = survivors->pairs.leaf[i];
        uint32_t unit = filter->visits.streaks ? leaf->tag[lane] : espy_body_slot(leaf->word[lane]);
        *out = espy_candidate(batch->sensor[index], unit, !filter->walled);
        out += unit != batch->carrier[index];
    }
    filter->job.count = (size_t)(out - filter->job.candidates);
}

ESPY_INLINE void wide_pass_to_walls(wide_filter *filter, const wide_visit_list *list, const wide_survivors *survivors,
                                    const uint8_t *steady)
{
    wide_sightlines *sight = &filter->sight;
    if (sight->count + survivors->count > WIDE_MAX_LINES) {
        wide_flush_lines(filter);
        wide_clear_lines(sight);
    }
    uint32_t count = sight->count;
    for (size_t i = 0; i < survivors->count; i++) {
        size_t visit = survivors->first + survivors->pairs.sensor[i];
        uint32_t lane = survivors->pairs.leaf[i];
        wide_set_line(sight, count++, list->sensor[visit], filter->visits.leaves[list->leaf[visit]], lane,
                      steady[visit] >> lane & 1);
    }
    sight->count = count;
}

/* A long path's line sweeps over too many walls to be worth testing here, so it goes straight to the judge. */
static void wide_pass_on(wide_filter *filter, const wide_visit_list *list, wide_findings *found, size_t count)
{
    const wide_batch *batch = &filter->batch;
    uint64_t long_paths = filter->visits.streaks ? UINT64_MAX : batch->fast;
    memset(found->dropped + count, 0xFF, 64);
    for (size_t first = 0; first < count; first += 64) {
        wide_survivors to_judge, to_walls;
        size_t judged = 0, walled = 0;
        for (uint64_t surviving = ~espy_full_bytes(found->dropped + first); surviving;) {
            uint32_t visit = espy_pop_bit(&surviving), index = list->sensor[first + visit];
            const espy_leaf *leaf = filter->visits.leaves[list->leaf[first + visit]];
            uint32_t lanes =
                wide_lanes_wanted(leaf, batch->nets.layers[index]) & ~(uint32_t)found->dropped[first + visit];
            bool is_long = long_paths >> index & 1;
            if (is_long) lanes &= wide_lanes_approaching(batch, index, leaf);
            if (is_long || !filter->walled)
                judged = wide_list_visits(&to_judge.pairs, judged, visit, 0, lanes);
            else
                walled = wide_list_visits(&to_walls.pairs, walled, visit, 0, lanes);
        }
        to_judge.first = to_walls.first = first, to_judge.count = judged, to_walls.count = walled;
        if (judged) wide_pass_to_judge(filter, list, &to_judge);
        if (walled) wide_pass_to_walls(filter, list, &to_walls, found->steady);
    }
}

/* Among long moves or large bodies, sifting keeps too much to pay. */
ESPY_INLINE size_t wide_sift_if_it_pays(wide_filter *filter, wide_visit_list *list, size_t count, int form)
{
    wide_visits *visits = &filter->visits;
    if (visits->unsifted) {
        visits->unsifted--;
        return count;
    }
    wide_bands bands;
    wide_measure_bands(&bands, &filter->batch, wide_most(visits->radius), sqrtf(visits->travel_square), form);
    size_t kept = wide_sift(&filter->batch, &bands, visits->leaves, list, count, form);
    if (5 * kept > 3 * count) visits->unsifted = 8;
    return kept;
}

ESPY_INLINE void wide_test_list(wide_filter *filter, int form)
{
    const wide_batch *batch = &filter->batch;
    wide_visits *visits = &filter->visits;
    wide_visit_list *list = &visits->lists[form];
    size_t count = visits->counts[form];
    if (!count) return;
    filter->job.work += count, visits->counts[form] = 0;
    if (WIDE_SIFTS(form) && !filter->walled) count = wide_sift_if_it_pays(filter, list, count, form);
    wide_findings found;
    if (filter->walled) {
        for (size_t i = 0; i < count; i++) {
            wide_pair_lanes lanes = wide_test_leaf(batch, list->sensor[i], visits->leaves[list->leaf[i]], form);
            found.dropped[i] = (uint8_t)lanes.away, found.steady[i] = (uint8_t)lanes.steady;
        }
    } else {
        for (size_t i = 0; i < count; i++)
            found.dropped[i] =
                (uint8_t)wide_test_leaf(batch, list->sensor[i], visits->leaves[list->leaf[i]], form).quiet;
    }
    wide_pass_on(filter, list, &found, count);
}

static void wide_flush_visits(wide_filter *filter)
{
    wide_test_list(filter, WIDE_PLAIN_RANGES);
    wide_test_list(filter, WIDE_CONES);
    wide_test_list(filter, WIDE_CHANGES);
    wide_test_list(filter, WIDE_CONES | WIDE_CHANGES);
    wide_test_list(filter, WIDE_EXTRAS);
    wide_test_list(filter, WIDE_CONES | WIDE_EXTRAS);
    filter->visits.leaf_count = 0;
}

/* Makes room for every sensor to visit every leaf of a twig, and returns the index of its first leaf. */
ESPY_INLINE uint32_t wide_admit_twig(wide_filter *filter, const espy_tree *tree, const espy_node *twig)
{
    wide_visits *visits = &filter->visits;
    uint32_t waiting = 0;
    for (int form = 0; form < WIDE_FORMS; form++) waiting += visits->counts[form];
    if (visits->leaf_count == WIDE_MAX_LEAVES || waiting > WIDE_MAX_VISITS - WIDE_TWIG_VISITS)
        wide_flush_visits(filter);
    uint32_t first = visits->leaf_count;
    if (!first) visits->radius = wide_all(0), visits->travel_square = 0;
    WIDE_EACH_PART (part) visits->radius = wide_max(visits->radius, wide_load(twig->radius + part));
    visits->travel_square = espy_maxf(visits->travel_square, twig->news.travel_square);
    for (uint32_t lane = 0; lane < ESPY_WIDTH; lane++)
        visits->leaves[first + lane] = tree->leaves.at + twig->child[lane];
    visits->leaf_count += ESPY_WIDTH;
    return first;
}

#endif
