#nullable enable
namespace Espy
{
    // The hand-written part of what only the binding sees. The C functions and the structs' fields are in Generated.
    internal static partial class Native
    {
#if !UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_ANDROID || UNITY_WEBGL)
        // IL2CPP compiles the source plug-in into the game.
        private const string Library = "__Internal";
#else
        private const string Library = "espy";
#endif

        public static byte Bool(bool value) => value ? (byte)1 : (byte)0;
    }

    internal partial struct NativePose
    {
        public NativePose(Vec2 position, Vec2 facing) => (Position, Facing) = (position, facing);
    }

    internal readonly unsafe partial struct NativeTileMap
    {
        public NativeTileMap(in TileGrid grid, byte* solid)
        {
            Solid = solid;
            (Columns, Rows) = (grid.Columns, grid.Rows);
            (Origin, ColumnAxis, RowAxis) = (grid.Origin, grid.ColumnAxis, grid.RowAxis);
        }
    }
}
