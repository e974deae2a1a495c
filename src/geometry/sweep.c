#include "geometry/sweep.h"

/* How far, in ranges, the straight pieces of a turn may stray: half of what the rules allow. */
#define TURN_TOLERANCE 5e-4

#define SAME_INSTANT 1e-9

/* When a point is within `reach` of a cone's straight edge, which lies along +x. */
static espy_time_span span_near_edge(const espy_sector *sector, espy_dvec from, espy_dvec to, double reach)
{
    espy_time_span beside = espy_span_within(from.y, to.y, -reach, reach);
    if (espy_span_is_empty(beside)) return ESPY_NO_TIME;
    espy_time_span span = espy_span_overlap(beside, espy_span_within(from.x, to.x, sector->hole, sector->range));
    espy_dvec inner = {sector->hole, 0}, outer = {sector->range, 0};
    if (espy_min(from.x, to.x) < inner.x)
        span = espy_span_hull(span, espy_span_in_disc(espy_sub(from, inner), espy_sub(to, inner), reach));
    if (espy_max(from.x, to.x) > outer.x)
        span = espy_span_hull(span, espy_span_in_disc(espy_sub(from, outer), espy_sub(to, outer), reach));
    return span;
}

typedef struct contact_search {
    const espy_sector *sector;
    double reach;
    espy_time_span ring[2]; /* before and after the hole; exact, since a ring does not feel a turn */
    espy_first_clear_fn *first_clear;
    void *context;
    espy_contact found;
    double seam; /* the end of a span that a wall hid until just then */
} contact_search;

static void consider_span(contact_search *search, espy_time_span in_cone)
{
    for (int part = 0; part < 2; part++) {
        espy_time_span span = espy_span_overlap(in_cone, search->ring[part]);
        if (espy_span_is_empty(span) || span.begin >= search->found.time) continue;
        search->found.touches = true;
        double time = search->first_clear ? search->first_clear(search->context, span.begin, span.end) : span.begin;
        if (time > span.end && time <= span.end + SAME_INSTANT && span.begin < span.end) search->seam = span.end;
        if (time > span.end || time > search->found.time + SAME_INSTANT) continue;
        /* Spans overlap, so one may begin just as the wall lets go of another. */
        search->found.delayed = time > span.begin || time == search->seam ||
                                (search->found.delayed && time > search->found.time - SAME_INSTANT);
        search->found.time = espy_min(time, search->found.time);
    }
}

static inline void consider_part_of_piece(contact_search *search, espy_time_span piece, espy_time_span part)
{
    if (espy_span_is_empty(part)) return;
    double length = piece.end - piece.begin;
    consider_span(search, (espy_time_span){piece.begin + part.begin * length, piece.begin + part.end * length});
}

/* Searches a piece that is straight in the sensor's own frame. */
static void search_straight_piece(contact_search *search, const espy_passage *passage, espy_time_span piece)
{
    const espy_sector *sector = search->sector;
    espy_dvec from = espy_along(passage->facing_from, passage->from), to = espy_along(passage->facing_to, passage->to);
    espy_dvec edge = {sector->cos_half, sector->sin_half};
    espy_time_span inward[2];
    for (int side = 0; side < 2; side++) {
        espy_dvec edge_from = espy_along(edge, from), edge_to = espy_along(edge, to);
        consider_part_of_piece(search, piece, span_near_edge(sector, edge_from, edge_to, search->reach));
        inward[side] = espy_span_not_above_zero(edge_from.y, edge_to.y);
        from.y = -from.y, to.y = -to.y;
    }
    if (sector->cos_half >= 0) {
        consider_part_of_piece(search, piece, espy_span_overlap(inward[0], inward[1]));
    } else {
        consider_part_of_piece(search, piece, inward[0]);
        consider_part_of_piece(search, piece, inward[1]);
    }
}

/* In the sensor's frame, a path bows from its chord by at most (turn^2 * distance + 2 * turn * travel) / 8. */
static bool is_straight_enough(const contact_search *search, const espy_passage *passage)
{
    espy_dvec chord = espy_sub(passage->facing_to, passage->facing_from), move = espy_sub(passage->to, passage->from);
    double chord_square = espy_dot(chord, chord);
    if (chord_square == 0) return true;
    double turn = sqrt(chord_square) * (1 + ESPY_ARC_PER_CHORD_CUBED * chord_square),
           travel = fabs(move.x) + fabs(move.y);
    double distance = search->sector->range + search->reach + travel;
    /* A body that dwarfs the range has no position finer than its own rounding. */
    double allowed = espy_max(TURN_TOLERANCE * search->sector->range, 1e-7 * search->reach);
    return turn * (turn * distance + 2 * travel) <= 8 * allowed;
}

static void search_piece(contact_search *search, const espy_passage *passage, espy_time_span piece)
{
    if (piece.begin >= search->found.time) return;
    if (espy_span_is_empty(espy_span_overlap(piece, search->ring[0])) &&
        espy_span_is_empty(espy_span_overlap(piece, search->ring[1])))
        return;
    if (is_straight_enough(search, passage)) {
        search_straight_piece(search, passage, piece);
        return;
    }
    double half_time = (piece.begin + piece.end) / 2;
    espy_passage early = *passage, late = *passage;
    early.to = late.from = espy_scale(espy_add(passage->from, passage->to), 0.5);
    early.facing_to = late.facing_from = espy_normalise(espy_add(passage->facing_from, passage->facing_to));
    search_piece(search, &early, (espy_time_span){piece.begin, half_time});
    search_piece(search, &late, (espy_time_span){half_time, piece.end});
}

espy_contact espy_first_contact(const espy_sector *sector, const espy_passage *passage, double reach,
                                espy_first_clear_fn *first_clear, void *context)
{
    espy_time_span in_range = espy_span_in_disc(passage->from, passage->to, sector->range + reach);
    if (espy_span_is_empty(in_range)) return (espy_contact){ESPY_NEVER, false, false};

    contact_search search = {sector, reach, {in_range, ESPY_NO_TIME}, first_clear, context, {ESPY_NEVER, false, false},
                             -1};
    espy_time_span in_hole =
        sector->hole > reach ? espy_span_in_disc(passage->from, passage->to, sector->hole - reach) : ESPY_NO_TIME;
    if (!espy_span_is_empty(in_hole)) {
        search.ring[0] = in_hole.begin > 0 ? (espy_time_span){in_range.begin, in_hole.begin} : ESPY_NO_TIME;
        search.ring[1] = in_hole.end < 1 ? (espy_time_span){in_hole.end, in_range.end} : ESPY_NO_TIME;
    }
    if (sector->is_cone)
        search_piece(&search, passage, ESPY_WHOLE_STEP);
    else
        consider_span(&search, ESPY_WHOLE_STEP);
    return search.found;
}

float espy_sweep_limit(float max_sweep_degrees)
{
    /* A turn of just max_sweep is within it, though the facings were rounded. */
    espy_dvec half = espy_direction(espy_min(max_sweep_degrees + 1e-5, 179.999995) / 2);
    return (float)(half.y / half.x * (1 + 1e-7));
}
