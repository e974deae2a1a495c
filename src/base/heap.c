#include "base/heap.h"

/* Two cache lines, which processors fetch together. A block is this much longer than its buffer. The byte before the
 * buffer says how far in it starts. */
enum { ALIGNMENT = 128 };

static size_t block_offset(const espy_buffer *buffer) { return buffer->data ? ((uint8_t *)buffer->data)[-1] : 0; }

static void *block_start(const espy_buffer *buffer)
{
    return buffer->data ? (uint8_t *)buffer->data - block_offset(buffer) : NULL;
}

uint64_t espy_footprint_of(uint64_t size) { return size + ALIGNMENT; }

size_t espy_buffer_footprint(const espy_buffer *buffer) { return buffer->data ? buffer->size + ALIGNMENT : 0; }

espy_status espy_buffer_resize(espy_heap *heap, espy_buffer *buffer, uint64_t size)
{
    size_t others = heap->used - espy_buffer_footprint(buffer);
    size_t old_offset = block_offset(buffer);
    uint64_t total = others + espy_footprint_of(size);
    bool is_too_much = total > heap->limit && total - heap->limit > heap->allowance;
    if (size > buffer->size && (is_too_much || total > SIZE_MAX)) return ESPY_ERROR_MEMORY_LIMIT;
    uint8_t *block =
        heap->reallocate(heap->context, block_start(buffer), espy_buffer_footprint(buffer), (size_t)size + ALIGNMENT);
    if (!block) return ESPY_ERROR_OUT_OF_MEMORY;

    size_t offset = ALIGNMENT - (uintptr_t)block % ALIGNMENT;
    size_t kept = size < buffer->size ? (size_t)size : buffer->size;
    if (offset != old_offset) memmove(block + offset, block + old_offset, kept);
    block[offset - 1] = (uint8_t)offset;
    *buffer = (espy_buffer){block + offset, (size_t)size};
    heap->used = others + espy_buffer_footprint(buffer);
    return ESPY_OK;
}

void espy_buffer_free(espy_heap *heap, espy_buffer *buffer)
{
    if (!buffer->data) return;
    heap->used -= espy_buffer_footprint(buffer);
    heap->reallocate(heap->context, block_start(buffer), espy_buffer_footprint(buffer), 0);
    *buffer = (espy_buffer){0};
}

void espy_buffer_shrink(espy_heap *heap, espy_buffer *buffer, size_t size)
{
    if (!size)
        espy_buffer_free(heap, buffer);
    else if (size < buffer->size)
        (void)espy_buffer_resize(heap, buffer, size);
}

espy_status espy_buffers_grow(espy_heap *heap, espy_request *first, espy_request *end)
{
    ESPY_ASSERT(end - first <= ESPY_MAX_REQUESTS);
    espy_request undo[ESPY_MAX_REQUESTS];
    espy_request *undo_end = undo;
    for (const espy_request *request = first; request < end; request++) {
        if (request->size <= request->buffer->size) continue;
        *undo_end++ = (espy_request){request->buffer, request->buffer->size};
        espy_status status = espy_buffer_resize(heap, request->buffer, request->size);
        if (status == ESPY_OK) continue;
        espy_buffers_shrink(heap, undo, undo_end);
        return status;
    }
    return ESPY_OK;
}

void espy_buffers_shrink(espy_heap *heap, const espy_request *first, const espy_request *end)
{
    for (; first < end; first++) espy_buffer_shrink(heap, first->buffer, (size_t)first->size);
}

void espy_extents_free(espy_heap *heap, const espy_extent *first, const espy_extent *end)
{
    for (; first < end; first++) espy_buffer_free(heap, (espy_buffer *)first->buffer);
}
