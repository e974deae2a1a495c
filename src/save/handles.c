/* Handles: those that are live, and those that will be given next. Slots are not saved, since a world's go by how it
 * has shrunk. While a store loads, the key of an occupant that is still to come has generation 0. */
#include "save/parts.h"

enum { FEW_FREE_HANDLES = 256 };

/* Free indices keep their slots unless they are most of the store, since a renumbered store is slower. */
static void give_slots(espy_archive *archive, espy_slots *slots, const espy_columns *columns)
{
    uint32_t used = slots->index_count - slots->free_count;
    bool drops_free = columns && (archive->is_tight || slots->free_count > 2 * used + FEW_FREE_HANDLES);
    espy_slots_drop_free(slots, drops_free ? 0 : slots->free_count);
    slots->count = drops_free ? used : slots->index_count;
    slots->room = espy_most(slots->count, 1);
    espy_request requests[ESPY_MAX_REQUESTS];
    espy_request *end = espy_slots_requests(slots, columns, slots->room, requests);
    if (!espy_archive_try(archive, espy_buffers_grow(archive->heap, requests, end))) return;
    memset(slots->touched.at, 0, slots->touched.buffer.size);
    if (!columns) return;
    for (const espy_column *column = columns->list; column->buffer; column++)
        memset(column->buffer->data, 0, column->buffer->size);
    for (uint32_t index = 0; index < slots->index_count; index++)
        if (espy_slots_slot(slots, index) != ESPY_NONE) slots->indices.at[espy_slots_slot(slots, index)] = index;
}

static void archive_free_handle(espy_archive *archive, espy_slots *slots, uint32_t position)
{
    bool is_loading = archive->is_loading;
    uint32_t index = espy_archive_value(archive, is_loading ? 0 : slots->free.at[position], slots->index_count - 1);
    espy_slot_key *key = &slots->keys.at[index];
    uint32_t generation = espy_archive_value(archive, key->generation & ~ESPY_KEY_DEAD, ESPY_MAX_GENERATION - 1);
    if (!is_loading || !espy_archive_require(archive, generation && !key->generation)) return;
    key->generation = generation | ESPY_KEY_DEAD;
    slots->free.at[slots->free_count++] = index;
}

void espy_archive_handles(espy_archive *archive, espy_slots *slots, const espy_columns *columns)
{
    espy_archive_expect(archive, ESPY_RECORD_HANDLES);
    uint32_t count = espy_archive_value(archive, slots->index_count, ESPY_MAX_COUNT);
    if (!count) return;
    if (archive->is_loading) {
        /* Each takes a word at least, so a few bytes cannot ask for much memory. */
        espy_archive_require(archive, count <= (archive->records_end - archive->at) / ESPY_WORD_BYTES);
        if (!ESPY_ARCHIVE_GROW(archive, slots->keys, count) || !ESPY_ARCHIVE_GROW(archive, slots->free, count)) return;
        memset(slots->keys.at, 0, slots->keys.buffer.size);
        slots->index_count = count;
    }
    for (uint32_t position = 0; espy_archive_more(archive, position < slots->free_count); position++)
        archive_free_handle(archive, slots, position);
    if (espy_archive_loads(archive)) give_slots(archive, slots, columns);
}

bool espy_archive_occupant(espy_archive *archive, espy_slots *slots, uint32_t slot, espy_record_tag tag,
                           bool has_events)
{
    const uint32_t retired = ESPY_MAX_GENERATION | ESPY_KEY_DEAD;
    uint32_t *generation = &slots->keys.at[espy_slots_index(slots, slot)].generation;
    bool is_gone = *generation & ESPY_KEY_DEAD && !has_events;
    if (is_gone && *generation != retired) return false;
    if (!espy_archive_record(archive, tag, !is_gone)) {
        espy_archive_expect(archive, ESPY_RECORD_RETIRED);
        if (archive->is_loading) *generation = retired;
        return false;
    }
    espy_archive_word(archive, generation);
    if (!archive->is_loading) return true;
    slots->live += !(*generation & ESPY_KEY_DEAD);
    return espy_archive_require(archive, (*generation & ~ESPY_KEY_DEAD) - 1 < ESPY_MAX_GENERATION);
}

_Static_assert(ESPY_KEY_DEAD == 0x80000000U, "a saved generation has this bit once its handle is stale");

uint32_t espy_archive_slot(espy_archive *archive, const espy_slots *slots, uint32_t slot)
{
    uint32_t index = archive->is_loading || slot == ESPY_NONE ? ESPY_NONE : espy_slots_index(slots, slot);
    espy_archive_word(archive, &index);
    if (!archive->is_loading) return slot;
    if (index == ESPY_NONE) return ESPY_NONE;
    bool has_slot = index < slots->index_count && espy_slots_slot(slots, index) != ESPY_NONE;
    return espy_archive_require(archive, has_slot) ? espy_slots_slot(slots, index) : ESPY_NONE;
}

void espy_archive_past_unit(espy_archive *archive, espy_unit *unit, bool may_be_null)
{
    const espy_slots *slots = &archive->contents.units->slots;
    espy_archive_handle(archive, unit);
    if (!archive->is_loading || (may_be_null && !(unit->index | unit->generation))) return;
    espy_archive_require(archive, unit->index < slots->index_count &&
                                      unit->generation - 1 < (slots->keys.at[unit->index].generation & ~ESPY_KEY_DEAD));
}
