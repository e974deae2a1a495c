/* The nearest wall at each bearing of a wedge, as seen from the origin. */
#ifndef ESPY_DRAW_HORIZON_H
#define ESPY_DRAW_HORIZON_H

#include "draw/bearing.h"

#include <stdbool.h>

#define ESPY_HORIZON_CAPACITY 384

/* A stretch of wall between two bearings, at most a half turn apart; `to` is above 2 if it wraps round. It lies along
 * the points p for which dot(line, p) is 1. So dot(line, direction) is larger for a nearer wall, and a zero line is no
 * wall at all. */
typedef struct espy_span {
    double from, to;
    espy_dvec line;
} espy_span;

/* One or more spans in order, each starting where the last ends. */
typedef struct espy_horizon {
    int count;
    espy_span spans[ESPY_HORIZON_CAPACITY];
} espy_horizon;

static inline bool espy_span_is_open(const espy_span *span) { return espy_taxicab_length(span->line) == 0; }

/* The bearing within a span that is nearest to a direction. */
static inline double espy_span_bearing(const espy_span *span, espy_dvec direction)
{
    return espy_min(espy_max(espy_bearing_near(direction, (span->from + span->to) / 2), span->from), span->to);
}

static inline double espy_horizon_end(const espy_horizon *horizon) { return horizon->spans[horizon->count - 1].to; }

/* Starts a wedge with no walls. */
void espy_horizon_open(espy_horizon *horizon, double from, double to);

/* The index of the first span that ends after a bearing, or else of the last. */
int espy_horizon_span_at(const espy_horizon *horizon, double bearing);

/* Would adding this wall change any of the spans that lie between two bearings? */
bool espy_horizon_shows(const espy_horizon *horizon, const espy_span *wall, double from, double to);

/* Adds a wall. A full horizon makes room by giving up the later part of its wedge, but never all of it. */
void espy_horizon_add(espy_horizon *horizon, const espy_span *wall);

#endif
