#nullable enable
using System;

namespace Espy
{
    /// <summary>Calls <paramref name="task"/> once for each index below the count, on any threads.</summary>
    public delegate void ParallelFor(int count, Action<int> task);

    /// <summary>How to make a world.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Bytes that the world may hold; 2 GiB by default.</summary>
        public nuint MaxMemory { get; set; } = Native.espy_default_world_def().MaxMemory;

        /// <summary>The best by default.</summary>
        public Simd Simd { get; set; }

        /// <summary>Shares out a step's work, or null to step on the calling thread.</summary>
        public ParallelFor? ParallelFor { get; set; }

        /// <summary>A pointer to an <c>espy_reallocate_fn</c>, or zero for the C library's allocator.</summary>
        public IntPtr Reallocate { get; set; }

        /// <summary>Passed to <see cref="Reallocate"/>.</summary>
        public IntPtr AllocatorContext { get; set; }
    }
}
