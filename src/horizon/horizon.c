#include "horizon/horizon.h"

#include "base/assert.h"

#include <string.h>

void espy_horizon_open(espy_horizon *horizon, double from, double to)
{
    ESPY_ASSERT(-ESPY_HALF_TURN <= from && from < to && to <= ESPY_HALF_TURN);
    horizon->count = 1;
    horizon->stretches[0] = (espy_stretch){from, to, {0, 0}};
}

int espy_horizon_find(const espy_horizon *horizon, double bearing)
{
    int first = 0;
    for (int count = horizon->count; count > 1; count -= count / 2)
        first += horizon->stretches[first + count / 2].from <= bearing ? count / 2 : 0;
    return first;
}

/* Finds the part of a wall that is in front of a stretch, if it is more than a sliver.
 *
 * The wall is nearer in a direction d if dot(wall.line, d) > dot(stretch.line, d). That is dot(difference, d) > 0,
 * which holds over the half turn that is centred on the difference of their lines. */
static inline bool part_in_front(const espy_stretch *wall, const espy_stretch *stretch, espy_stretch *part)
{
    *part = (espy_stretch){espy_max(wall->from, stretch->from), espy_min(wall->to, stretch->to), wall->line};
    if (!espy_stretch_is_open(stretch)) {
        espy_dvec difference = espy_sub(wall->line, stretch->line);
        if (espy_taxicab_length(difference) == 0) return false;
        double centre = espy_bearing_near(difference, (part->from + part->to) / 2);
        part->from = espy_max(part->from, centre - ESPY_QUARTER_TURN);
        part->to = espy_min(part->to, centre + ESPY_QUARTER_TURN);
    }
    return part->to - part->from > ESPY_SLIVER;
}

static bool shows_without_wrapping(const espy_horizon *horizon, const espy_stretch *wall, double from, double to)
{
    double end = espy_min(to, wall->to);
    int first = espy_horizon_find(horizon, espy_max(from, wall->from));
    for (int i = first; i < horizon->count && horizon->stretches[i].from < end; i++) {
        espy_stretch part;
        if (part_in_front(wall, &horizon->stretches[i], &part)) return true;
    }
    return false;
}

/* Lays a part over the stretches from `first` to `last`, and returns its index. What is left of them stays, but for
 * slivers, which the part grows to cover. So the count rises by at most 2.
 *
 *     before:  |  first  |  ...  |  last  |  rest ...
 *     after:   | head |     part    | tail |  rest ...
 */
static int splice_part(espy_horizon *horizon, int first, int last, espy_stretch part)
{
    espy_stretch *stretches = horizon->stretches;
    espy_stretch tail = stretches[last];
    bool keeps_head = part.from - stretches[first].from > ESPY_SLIVER;
    bool keeps_tail = tail.to - part.to > ESPY_SLIVER;
    part.from = keeps_head ? part.from : stretches[first].from;
    part.to = keeps_tail ? part.to : tail.to;
    tail.from = part.to;

    int index = first + keeps_head;
    int rest_index = index + 1 + keeps_tail;
    int rest_count = horizon->count - (last + 1);
    horizon->count = rest_index + rest_count;
    ESPY_ASSERT(horizon->count <= ESPY_HORIZON_CAPACITY);
    memmove(&stretches[rest_index], &stretches[last + 1], (size_t)rest_count * sizeof *stretches);
    /* The part is written last, over a head or a tail that is not kept. */
    stretches[first].to = part.from;
    stretches[index + keeps_tail] = tail;
    stretches[index] = part;
    return index;
}

/* Extends a part over the following stretches for as long as the wall stays in front, so that it is drawn as one edge.
 * Returns the index of the last that it covers. */
static inline int extend_part(const espy_horizon *horizon, const espy_stretch *wall, int first, espy_stretch *part)
{
    int last = first;
    while (last + 1 < horizon->count && part->to < wall->to && part->to == horizon->stretches[last].to) {
        espy_stretch next;
        if (!part_in_front(wall, &horizon->stretches[last + 1], &next) || next.from != part->to) break;
        part->to = next.to;
        last++;
    }
    return last;
}

static inline void add_without_wrapping(espy_horizon *horizon, const espy_stretch *wall)
{
    int first = espy_horizon_find(horizon, wall->from);
    for (int i = first; i < horizon->count && horizon->stretches[i].from < wall->to; i++) {
        espy_stretch part;
        if (!part_in_front(wall, &horizon->stretches[i], &part)) continue;
        if (horizon->count + 2 > ESPY_HORIZON_CAPACITY) {
            horizon->count /= 2;
            if (i >= horizon->count) return;
        }
        int last = extend_part(horizon, wall, i, &part);
        i = splice_part(horizon, i, last, part);
    }
}

static bool wraps_round(const espy_stretch *wall) { return wall->to > ESPY_HALF_TURN; }

/* A wall that wraps round has a second part, a full turn earlier. */
static espy_stretch wrapped_part(const espy_stretch *wall)
{
    return (espy_stretch){-ESPY_HALF_TURN, wall->to - ESPY_FULL_TURN, wall->line};
}

bool espy_horizon_shows(const espy_horizon *horizon, const espy_stretch *wall, double from, double to)
{
    if (shows_without_wrapping(horizon, wall, from, to)) return true;
    espy_stretch wrapped = wrapped_part(wall);
    return wraps_round(wall) && shows_without_wrapping(horizon, &wrapped, from, to);
}

void espy_horizon_add(espy_horizon *horizon, const espy_stretch *wall)
{
    ESPY_ASSERT(wall->from <= wall->to && wall->to - wall->from <= ESPY_HALF_TURN + ESPY_SLIVER);
    add_without_wrapping(horizon, wall);
    if (!wraps_round(wall)) return;
    espy_stretch wrapped = wrapped_part(wall);
    add_without_wrapping(horizon, &wrapped);
}

bool espy_horizon_is_valid(const espy_horizon *horizon)
{
    if (horizon->count < 1 || horizon->count > ESPY_HORIZON_CAPACITY) return false;
    for (int i = 0; i < horizon->count; i++) {
        const espy_stretch *stretch = &horizon->stretches[i];
        if (!(stretch->from < stretch->to) || (i > 0 && stretch[-1].to != stretch->from)) return false;
    }
    return true;
}
