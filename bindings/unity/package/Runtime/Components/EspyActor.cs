#nullable enable
using UnityEngine;

namespace Espy
{
    /// <summary>A component that follows its transform through the world: a unit or a sensor.</summary>
    public abstract class EspyActor : EspyBehaviour
    {
        // Where it was teleported to before it joined. Forgotten once it is disabled.
        private Vec2? pathStart;

        private protected EspyActor() { }

        // Null until it joins.
        internal Proxy? Proxy { get; private set; }

        private protected override bool IsInPlace => base.IsInPlace || pathStart != null;

        private protected Vec2 PathStart => pathStart ?? transform.position;

        /// <summary>Puts the object somewhere, so that it and its children cross nothing on the way. Keeps z.</summary>
        public void Teleport(Vector2 position) => EspyWorld.Teleport(transform, position);

        internal void RestartPath()
        {
            if (Session is null) return;
            if (Proxy is null || IsEarly) pathStart = transform.position;
            else Session.World.Teleport(Proxy.Unit, transform.position);
            MarkUnread();
        }

        private protected void Attach(Proxy proxy)
        {
            Proxy = proxy;
            RefreshDescendants();
        }

        private protected override void Leave(Session session)
        {
            if (Session is null) pathStart = null;
            if (Proxy is null) return;
            session.Proxies.Release(Proxy, this);
            Proxy = null;
            RefreshDescendants();
        }
    }
}
