// Package lists has what package slices lacks. No function changes its argument, and an empty list comes back as nil.
package lists

import "slices"

// Filter returns the items that pass a test.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Every reports whether no item fails a test.
func Every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Map returns a value for each item.
func Map[T, V any](items []T, value func(T) V) (values []V) {
	for _, item := range items {
		values = append(values, value(item))
	}
	return values
}

// Set returns a map that is true for the items.
func Set[T comparable](items []T) map[T]bool {
	set := map[T]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Group returns the items that have each key, and the keys in the order in which they first occur.
func Group[T any, K comparable](items []T, keyOf func(T) K) (groups map[K][]T, keys []K) {
	groups = map[K][]T{}
	for _, item := range items {
		key := keyOf(item)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], item)
	}
	return groups, keys
}

// Unique leaves out each item that an earlier one equals.
func Unique[T comparable](items []T) []T {
	_, firsts := Group(items, func(item T) T { return item })
	return firsts
}
