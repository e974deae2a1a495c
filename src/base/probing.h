/* Fills a table by linear probing in O(n log n) at worst, where plain probing is quadratic if the hashes collide.
 *
 * Beside the table is a link for each place. A free place links to itself, and a taken one to a later place with none
 * free between them. Each search halves the path that it follows, as in union-find. */
#ifndef ESPY_BASE_PROBING_H
#define ESPY_BASE_PROBING_H

#include <stdint.h>

typedef struct espy_probing {
    uint32_t *links;
    uint32_t count;
} espy_probing;

/* Takes the first free place from this one on, going round. There must be one. */
static inline uint32_t espy_probing_take(espy_probing probing, uint32_t place)
{
    uint32_t *links = probing.links;
    for (; links[place] != place; place = links[place]) links[place] = links[links[place]];
    links[place] = place + 1 < probing.count ? place + 1 : 0;
    return place;
}

#endif
