#include "base/heap.h"

/* Two cache lines, which processors fetch together. A block is this much longer than its buffer. The byte before the
 * buffer says how far in it starts. */
enum { ALIGNMENT = 128 };

static size_t block_offset(const espy_buffer *buffer) { return buffer->data ? ((uint8_t *)buffer->data)[-1] : 0; }

static void *block_start(const espy_buffer *buffer)
{
    return buffer->data ? (uint8_t *)buffer->data - block_offset(buffer) : NULL;
}

static size_t block_size(const espy_buffer *buffer) { return buffer->data ? buffer->size + ALIGNMENT : 0; }

espy_status espy_buffer_resize(espy_heap *heap, espy_buffer *buffer, uint64_t size)
{
    size_t others = heap->used - block_size(buffer), old_offset = block_offset(buffer);
    if (size + ALIGNMENT > heap->limit - others) return ESPY_ERROR_MEMORY_LIMIT;
    uint8_t *block = heap->reallocate(heap->context, block_start(buffer), block_size(buffer), (size_t)size + ALIGNMENT);
    if (!block) return ESPY_ERROR_OUT_OF_MEMORY;

    size_t offset = ALIGNMENT - (uintptr_t)block % ALIGNMENT, kept = size < buffer->size ? (size_t)size : buffer->size;
    if (offset != old_offset) memmove(block + offset, block + old_offset, kept);
    block[offset - 1] = (uint8_t)offset;
    *buffer = (espy_buffer){block + offset, (size_t)size};
    heap->used = others + block_size(buffer);
    return ESPY_OK;
}

void espy_buffer_free(espy_heap *heap, espy_buffer *buffer)
{
    if (!buffer->data) return;
    heap->used -= block_size(buffer);
    heap->reallocate(heap->context, block_start(buffer), block_size(buffer), 0);
    *buffer = (espy_buffer){0};
}

void espy_buffer_shrink(espy_heap *heap, espy_buffer *buffer, size_t size)
{
    if (!size)
        espy_buffer_free(heap, buffer);
    else if (size < buffer->size)
        (void)espy_buffer_resize(heap, buffer, size);
}

void espy_extents_free(espy_heap *heap, const espy_extent *first, const espy_extent *end)
{
    for (; first < end; first++) espy_buffer_free(heap, (espy_buffer *)first->buffer);
}
