#include "draw/horizon.h"

#include <string.h>

void espy_horizon_open(espy_horizon *horizon, double from, double to)
{
    horizon->count = 1;
    horizon->spans[0] = (espy_span){from, to, {0, 0}};
}

int espy_horizon_span_at(const espy_horizon *horizon, double bearing)
{
    int first = 0;
    for (int count = horizon->count; count > 1; count -= count / 2)
        first += horizon->spans[first + count / 2].from <= bearing ? count / 2 : 0;
    return first;
}

/* Finds the part of a wall that is in front of a span, if it is more than a sliver. */
static inline bool part_in_front(const espy_span *wall, const espy_span *span, espy_span *part)
{
    *part = (espy_span){espy_max(wall->from, span->from), espy_min(wall->to, span->to), wall->line};
    if (!espy_span_is_open(span)) {
        /* One line is nearer than another over the half turn that is centred on their difference. */
        espy_dvec difference = espy_sub(wall->line, span->line);
        if (espy_taxicab_length(difference) == 0) return false;
        double centre = espy_bearing_near(difference, (part->from + part->to) / 2);
        part->from = espy_max(part->from, centre - ESPY_QUARTER_TURN);
        part->to = espy_min(part->to, centre + ESPY_QUARTER_TURN);
    }
    return part->to - part->from > ESPY_SLIVER;
}

static bool part_shows(const espy_horizon *horizon, const espy_span *wall, double from, double to)
{
    espy_span part;
    from = espy_max(from, wall->from), to = espy_min(to, wall->to);
    for (int i = espy_horizon_span_at(horizon, from); i < horizon->count && horizon->spans[i].from < to; i++)
        if (part_in_front(wall, &horizon->spans[i], &part)) return true;
    return false;
}

/* Lays a part over the spans from `first` to `last`, and returns its index. What is left of them stays, but for
 * slivers: those would be needles through the joint of two walls. */
static int cover_spans(espy_horizon *horizon, int first, int last, espy_span part)
{
    espy_span *spans = horizon->spans;
    espy_span after = spans[last];
    bool keep_before = part.from - spans[first].from > ESPY_SLIVER;
    bool keep_after = after.to - part.to > ESPY_SLIVER;
    part.from = keep_before ? part.from : spans[first].from;
    part.to = keep_after ? part.to : after.to;
    after.from = part.to;

    int index = first + keep_before;
    int rest = horizon->count - (last + 1);
    if (rest) memmove(&spans[index + 1 + keep_after], &spans[last + 1], (size_t)rest * sizeof *spans);
    horizon->count = index + 1 + keep_after + rest;
    spans[first].to = part.from;
    spans[index + keep_after] = after;
    spans[index] = part;
    return index;
}

static inline void add_part(espy_horizon *horizon, const espy_span *wall)
{
    for (int i = espy_horizon_span_at(horizon, wall->from); i < horizon->count && horizon->spans[i].from < wall->to;
         i++) {
        espy_span part, next;
        if (!part_in_front(wall, &horizon->spans[i], &part)) continue;
        if (horizon->count + 2 > ESPY_HORIZON_CAPACITY) {
            horizon->count /= 2;
            if (i >= horizon->count) return;
        }
        int last = i;
        while (last + 1 < horizon->count && part.to < wall->to && part.to == horizon->spans[last].to &&
               part_in_front(wall, &horizon->spans[last + 1], &next) && next.from == part.to) {
            part.to = next.to;
            last++;
        }
        i = cover_spans(horizon, i, last, part);
    }
}

/* A wall that wraps round has a second part, a full turn earlier. */
static espy_span wrapped_part(const espy_span *wall)
{
    return (espy_span){-ESPY_HALF_TURN, wall->to - ESPY_FULL_TURN, wall->line};
}

bool espy_horizon_shows(const espy_horizon *horizon, const espy_span *wall, double from, double to)
{
    espy_span wrapped = wrapped_part(wall);
    return part_shows(horizon, wall, from, to) ||
           (wall->to > ESPY_HALF_TURN && part_shows(horizon, &wrapped, from, to));
}

void espy_horizon_add(espy_horizon *horizon, const espy_span *wall)
{
    add_part(horizon, wall);
    if (wall->to <= ESPY_HALF_TURN) return;
    espy_span wrapped = wrapped_part(wall);
    add_part(horizon, &wrapped);
}
