#nullable enable
namespace Espy
{
    /// <summary>Cell (column, row) has its corner at Origin + column * ColumnAxis + row * RowAxis.</summary>
    public struct TileGrid
    {
        /// <summary>Cells in a row.</summary>
        public int Columns;
        /// <summary>Cells in a column.</summary>
        public int Rows;
        /// <summary>The corner of cell (0, 0).</summary>
        public Vec2 Origin;
        /// <summary>(1, 0) for squares; (1, 0.5) for isometric.</summary>
        public Vec2 ColumnAxis;
        /// <summary>(0, 1) for squares; (-1, 0.5) for isometric.</summary>
        public Vec2 RowAxis;

        /// <summary>Squares of side 1, from (0, 0).</summary>
        public TileGrid(int columns, int rows) =>
            (Columns, Rows, Origin, ColumnAxis, RowAxis) = (columns, rows, default, new Vec2(1, 0), new Vec2(0, 1));
    }
}
