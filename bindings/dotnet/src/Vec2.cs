#nullable enable
using System;

namespace Espy
{
    public partial struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>Makes one from its parts.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <summary>Converts from the standard vector.</summary>
        public static implicit operator Vec2(System.Numerics.Vector2 v) => new Vec2(v.X, v.Y);
        /// <summary>Converts to the standard vector.</summary>
        public static implicit operator System.Numerics.Vector2(Vec2 v) => new System.Numerics.Vector2(v.X, v.Y);

        /// <summary>Are both parts equal?</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);
        /// <summary>Does either part differ?</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);
        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);
        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);
        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);
        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
