#nullable enable
using UnityEngine;

namespace Espy
{
    // The native unit that stands for a transform. An object's EspyUnit and sensors share one, which has no layers
    // while there is no EspyUnit. It has one facing, so each further FieldOfView on the object gets a proxy of its own.
    internal sealed class Proxy
    {
        public Unit Unit;
        public Transform Transform = null!;
        public GameObject GameObject = null!;
        public EspyUnit? Body;
        public FieldOfView? Cone;
        public uint Layers;
        public int Users;
        // Its place in the arrays of the bulk move.
        public int Row;
        // The step at which sensors let go of the last body. A new one has to wait for it, or it would never enter.
        public long BodyGoneBy;
        // The step that plays the last move of which the library was told ahead of time.
        public long MovedBy;
    }
}
