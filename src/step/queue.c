/* Turns the rulings on the queued pairs into outcomes and targets. Whether a pair enters, exits or is held is a coin
 * toss, so there is no branch on any of them. */
#include "step/judge.h"

void espy_add_ruling(espy_search *search, uint32_t sensor, uint32_t unit, const espy_ruling *ruling)
{
    if (search->pending_count + 2 > ESPY_MOST_PENDING) espy_flush_outcomes(search);
    espy_outcome *next = &search->pending[search->pending_count];
    uint32_t exit_kind = ruling->reason | ruling->enters * ESPY_OUTCOME_PASSING;
    next[0] = (espy_outcome){espy_outcome_key(ruling->enter_time, unit, ESPY_OUTCOME_ENTER), sensor};
    next[ruling->enters] = (espy_outcome){espy_outcome_key(ruling->exit_time, unit, exit_kind), sensor};
    search->pending_count += ruling->enters + ruling->exits;
}

void espy_judge_queued_pairs(espy_search *search)
{
    espy_pair_queue *queue = &search->queue;
    if (!queue->count) return;
    espy_ruling rulings[ESPY_MOST_SWEEPS];
    espy_apply_rules_to_each(queue->pairs, queue->holdings, rulings, queue->count);
    uint64_t held = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        espy_add_ruling(search, search->batch.sensor[queue->members[i]], queue->units[i], &rulings[i]);
        held |= espy_bit_if(rulings[i].is_held, i);
    }
    ESPY_EACH_BIT (i, held) {
        uint32_t member = queue->members[i];
        espy_offer_target(search, member,
                          espy_rank_key_of(search, member, espy_proxy_of(queue->units[i]), queue->pairs[i].target.to));
    }
    queue->count = 0;
}
