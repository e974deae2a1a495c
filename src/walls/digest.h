/* A running hash of 256 bits, made of SipHash's round. It starts as zeros, and is the same on every platform. */
#ifndef ESPY_WALLS_DIGEST_H
#define ESPY_WALLS_DIGEST_H

#include "base/bits.h"

typedef struct espy_digest {
    uint64_t state[4];
} espy_digest;

static inline uint64_t espy_rotate_left(uint64_t bits, int by) { return bits << by | bits >> (64 - by); }

static inline void espy_digest_round(uint64_t *v)
{
    v[0] += v[1];
    v[1] = espy_rotate_left(v[1], 13) ^ v[0];
    v[0] = espy_rotate_left(v[0], 32);
    v[2] += v[3];
    v[3] = espy_rotate_left(v[3], 16) ^ v[2];
    v[0] += v[3];
    v[3] = espy_rotate_left(v[3], 21) ^ v[0];
    v[2] += v[1];
    v[1] = espy_rotate_left(v[1], 17) ^ v[2];
    v[2] = espy_rotate_left(v[2], 32);
}

/* A state of zeros does not notice a message of zero, so a history must start with another. */
static inline void espy_digest_add(espy_digest *digest, uint64_t message)
{
    digest->state[3] ^= message;
    espy_digest_round(digest->state);
    espy_digest_round(digest->state);
    digest->state[0] ^= message;
}

#endif
