// Package words writes numbers, lists and users' text for people. The messages in a report use it, and so does package render.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a terminal may act on a character, or reorder text around it, instead of showing it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clean spells out control characters, such as \x1b.
func Clean(text string) string { return CleanExcept(text, "") }

// CleanExcept is Clean, but lets through the characters of allowed.
func CleanExcept(text, allowed string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var clean strings.Builder
	for _, r := range text {
		if IsControl(r) && !strings.ContainsRune(allowed, r) {
			clean.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			clean.WriteRune(r)
		}
	}
	return clean.String()
}

// Number writes 5000 as 5,000.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count writes "1 node" or "2 nodes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ey"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Some lists the first few names, and counts the rest.
func Some(names []string, few int) string {
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:few], ", ") + " +" + Number(len(names)-few)
}

// Percent writes a share, and never rounds some to none or most to all.
func Percent(share float64) string {
	const noise = 1e-9
	switch percent := math.Round(share * 100); {
	case percent == 0 && share > noise:
		return "<1%"
	case percent == 100 && share < 1-noise:
		return ">99%"
	default:
		return Number(int(percent)) + "%"
	}
}

// Range writes two shares, or one if they read the same.
func Range(least, most float64) string {
	if from, to := Percent(least), Percent(most); from != to {
		return from + " to " + to
	}
	return Percent(least)
}

// Overload writes a load over an even share, with its sign. Only a pod with no load at all is at -100%.
func Overload(overload float64) string {
	switch text := Percent(math.Abs(overload)); {
	case text == "0%", text == "<1%":
		return "0%"
	case overload < 0:
		return "-" + strings.Replace(text, ">99", "99", 1)
	default:
		return "+" + strings.Replace(text, ">99", "100", 1)
	}
}

// Money writes an amount with no currency: whole from 100 up, and never some as none.
func Money(amount float64) string {
	switch {
	case amount < 0:
		return "-" + Money(-amount)
	case amount >= 99.995:
		return Number(int(math.Round(amount)))
	case amount > 0 && amount < 0.005:
		return "<0.01"
	}
	return strconv.FormatFloat(amount, 'f', 2, 64)
}
