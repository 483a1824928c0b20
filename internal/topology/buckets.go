package topology

// Buckets is a fixed set of numbered lists in one allocation.
type Buckets[T any] struct {
	ends  []int32
	items []T
}

// NewBuckets builds count lists from what fill adds. It calls fill twice, and needs the same calls both times.
func NewBuckets[T any](count int, fill func(add func(bucket int, item T))) Buckets[T] {
	b := Buckets[T]{ends: make([]int32, count+1)}
	fill(func(bucket int, _ T) { b.ends[bucket+1]++ })
	b.allocate()
	fill(b.add)
	return b
}

// bucketByValue lists, for each value, the positions that hold it. It is NewBuckets without the calls.
func bucketByValue[T ~int32](values []Value, count int) Buckets[T] {
	b := Buckets[T]{ends: make([]int32, count+1)}
	for _, value := range values {
		if value != NoValue {
			b.ends[value+1]++
		}
	}
	b.allocate()
	for i, value := range values {
		if value != NoValue {
			b.add(int(value), T(i))
		}
	}
	return b
}

// reorder returns the lists that bucketByValue made of values, each with its positions in the given order.
func reorder[T ~int32](b *Buckets[T], values []Value, order []T) *Buckets[T] {
	other := &Buckets[T]{ends: make([]int32, len(b.ends)), items: make([]T, len(b.items))}
	copy(other.ends[1:], b.ends)
	for _, position := range order {
		if value := values[position]; value != NoValue {
			other.add(int(value), position)
		}
	}
	return other
}

// allocate turns each list's size into its start, which add then moves to its end.
func (b *Buckets[T]) allocate() {
	total := int32(0)
	for i, size := range b.ends {
		b.ends[i] = total
		total += size
	}
	b.items = make([]T, total)
}

func (b *Buckets[T]) add(bucket int, item T) {
	b.items[b.ends[bucket+1]] = item
	b.ends[bucket+1]++
}

// At returns one list, in the order that its items were added.
func (b *Buckets[T]) At(bucket int) []T {
	return b.items[b.ends[bucket]:b.ends[bucket+1]:b.ends[bucket+1]]
}
