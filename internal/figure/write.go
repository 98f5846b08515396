package figure

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Formats lists what [Chart.Write] can write.
var Formats = []string{"svg", "pdf", "png"}

// Write draws the chart in one of the [Formats]. The same chart gives the same bytes.
func (c Chart) Write(w io.Writer, format string) (err error) {
	l := c.layout()
	switch format {
	case "svg":
		canvas := vgsvg.New(l.width, l.height)
		c.draw(draw.New(canvas), l)
		var svg bytes.Buffer
		if _, err = canvas.WriteTo(&svg); err == nil {
			// These fonts have the same widths, so the layout holds with whichever a viewer has.
			_, err = w.Write(bytes.ReplaceAll(svg.Bytes(), []byte("font-family:Liberation Sans;"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif;")))
		}
	case "png":
		canvas := vgimg.NewWith(vgimg.UseWH(l.width, l.height), vgimg.UseDPI(300))
		c.draw(draw.New(canvas), l)
		_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	case "pdf":
		makePDFsRepeatable()
		canvas := vgpdf.New(l.width, l.height)
		c.draw(draw.New(outlined{canvas}), l)
		_, err = canvas.WriteTo(w)
	default:
		err = fmt.Errorf("cannot write a figure as %q", format)
	}
	return err
}

var makePDFsRepeatable = sync.OnceFunc(func() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
})

// outlined draws text as glyph outlines, since the PDF canvas garbles all but ASCII.
type outlined struct{ *vgpdf.Canvas }

func (o outlined) FillString(face font.Face, at vg.Point, label string) {
	var buffer sfnt.Buffer
	const unitsPerEm = 2048
	scale := face.Font.Size / unitsPerEm / 64
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X) * scale, Y: -vg.Length(p.Y) * scale})
	}
	for _, letter := range label {
		glyph, _ := face.Face.GlyphIndex(&buffer, letter) // 0, the missing glyph, where there is none
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(unitsPerEm), nil)
		var path vg.Path
		var last vg.Point
		for _, segment := range segments {
			a, b, c := point(segment.Args[0]), point(segment.Args[1]), point(segment.Args[2])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(a)
				last = a
			case sfnt.SegmentOpLineTo:
				path.Line(a)
				last = a
			case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
				path.CubeTo(last.Add(a.Sub(last).Scale(2.0/3)), b.Add(a.Sub(b).Scale(2.0/3)), b)
				last = b
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(a, b, c)
				last = c
			}
		}
		if len(path) > 0 {
			o.Fill(path)
		}
		at.X += face.Width(string(letter))
	}
}
