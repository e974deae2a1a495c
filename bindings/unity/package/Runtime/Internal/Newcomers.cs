#nullable enable
using System.Collections.Generic;

namespace Espy
{
    // Shows queries the units and walls that are enabled but have not had their first step, as in Start.
    //
    // A query puts them in the world where they stand. The next step first takes them all out, so that it runs as if
    // nobody had asked: one that is placed after a query leaves no trail. Each is read again only when it may have
    // been placed, so that many queries among many newcomers do not cost their product.
    internal sealed class Newcomers
    {
        private readonly Session session;
        private readonly Queue<EspyBehaviour> unread = new Queue<EspyBehaviour>();
        private readonly List<EspyBehaviour> early = new List<EspyBehaviour>();

        public Newcomers(Session session) => this.session = session;

        public void Add(EspyBehaviour newcomer) => unread.Enqueue(newcomer);

        public void JoinEarly()
        {
            while (unread.TryDequeue(out var newcomer))
            {
                if (!newcomer.IsUnread) continue;
                if (!newcomer.IsEarly) early.Add(newcomer);
                newcomer.JoinEarly(session);
            }
        }

        public void MarkAllUnread()
        {
            foreach (var newcomer in early) newcomer.MarkUnread();
        }

        public void LeaveEarly()
        {
            foreach (var newcomer in early) newcomer.LeaveEarly(session);
            early.Clear();
        }

        // Keeps those that still wait for their Start.
        public void DropJoined()
        {
            for (int left = unread.Count; left > 0; left--)
            {
                var newcomer = unread.Dequeue();
                if (newcomer.IsUnread) unread.Enqueue(newcomer);
            }
        }
    }
}
