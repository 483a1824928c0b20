package plan

// Planning a large Service orders tens of thousands of lists of eight, in no pattern that a processor could predict.
// These sorting networks do it in registers, with no branch.

// sortEight puts the largest first.
func sortEight[T clientID | uint64](x *[MaxHints]T) {
	a, b, c, d, e, f, g, h := x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
	a, c = ordered(a, c)
	b, d = ordered(b, d)
	e, g = ordered(e, g)
	f, h = ordered(f, h)
	a, e = ordered(a, e)
	b, f = ordered(b, f)
	c, g = ordered(c, g)
	d, h = ordered(d, h)
	a, b = ordered(a, b)
	c, d = ordered(c, d)
	e, f = ordered(e, f)
	g, h = ordered(g, h)
	c, e = ordered(c, e)
	d, f = ordered(d, f)
	b, e = ordered(b, e)
	d, g = ordered(d, g)
	b, c = ordered(b, c)
	d, e = ordered(d, e)
	f, g = ordered(f, g)
	x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7] = a, b, c, d, e, f, g, h
}

// mergeEight leaves x with the largest eight of both, largest first. Both must be sorted.
func mergeEight(x, y *[MaxHints]uint64) {
	a, b, c, d := max(x[0], y[7]), max(x[1], y[6]), max(x[2], y[5]), max(x[3], y[4])
	e, f, g, h := max(x[4], y[3]), max(x[5], y[2]), max(x[6], y[1]), max(x[7], y[0])
	a, e = ordered(a, e)
	b, f = ordered(b, f)
	c, g = ordered(c, g)
	d, h = ordered(d, h)
	a, c = ordered(a, c)
	b, d = ordered(b, d)
	e, g = ordered(e, g)
	f, h = ordered(f, h)
	x[0], x[1] = ordered(a, b)
	x[2], x[3] = ordered(c, d)
	x[4], x[5] = ordered(e, f)
	x[6], x[7] = ordered(g, h)
}

func ordered[T clientID | uint64](a, b T) (larger, smaller T) {
	if a < b {
		a, b = b, a
	}
	return a, b
}
