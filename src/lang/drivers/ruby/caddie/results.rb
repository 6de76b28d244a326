# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Values as JSON text.
  module Results
    MOST_ITEMS = 1_000_000
    MOST_DEPTH = 100
    MOST_SHOWN = 300
    SPECIAL = /["\\\x00-\x1f]/
    ESCAPES = [*0..31, 34, 92].to_h { |code| [code.chr, format('\u%04x', code)] }.freeze

    class << self
      def encode(value, depth = 0)
        case value
        when Integer then value.to_s
        when String, Symbol then quote(value.to_s)
        when Array then list(value, deeper(depth))
        when true, false then value ? 'true' : 'false'
        when nil then 'null'
        when Float then value.finite? ? value.to_s : opaque(value.to_s)
        when Hash then object(value, deeper(depth))
        else unusual(value, depth)
        end
      end

      def quote(text)
        text = unicode(text) unless text.ascii_only?
        "\"#{text.match?(SPECIAL) ? text.gsub(SPECIAL, ESCAPES) : text}\""
      end

      def describe(error)
        message = error.respond_to?(:original_message) ? error.original_message : error.message
        "#{error.class}: #{unicode(message).lines.first.to_s.chomp[0, MOST_SHOWN]}"
      end

      private

      def unicode(text)
        return text.encode('UTF-8') if text.valid_encoding? && text.encoding != Encoding::BINARY

        same_bytes = text.dup.force_encoding('UTF-8')
        same_bytes.valid_encoding? ? same_bytes : text.encode('UTF-8', 'ISO-8859-1')
      end

      def deeper(depth)
        depth < MOST_DEPTH ? depth + 1 : Kernel.raise(RangeError, "the result is nested more than #{MOST_DEPTH} deep")
      end

      def list(items, depth)
        "[#{items.map { |item| encode(item, depth) }.join(',')}]"
      end

      def object(hash, depth)
        fields = hash.map do |key, item|
          name = encode(key, depth)
          [name.start_with?('"') ? name : quote(name), encode(item, depth)]
        end
        "{#{fields.to_h.map { |field| field.join(':') }.join(',')}}"
      end

      def unusual(value, depth)
        case value
        when Proc, Method then opaque('a function')
        when IO, ARGF.class then opaque('a stream')
        when MatchData then quote(value.to_s)
        when Rational then opaque(value.to_s)
        when Numeric then number(value)
        when Enumerable then encode(items(value), depth)
        else value.respond_to?(:strftime) ? date(value) : opaque(value.inspect[0, MOST_SHOWN])
        end
      end

      def date(value) = quote(value.strftime('%F %T').delete_suffix(' 00:00:00'))

      def number(value)
        return opaque(value.inspect) unless value.imaginary.zero? && value.finite?

        encode(value.real == value.real.to_i ? value.real.to_i : value.real.to_f)
      end

      def items(sequence)
        # A matrix enumerates its cells, but stands for its rows.
        return sequence.to_a if sequence.respond_to?(:row_vectors)

        items = sequence.first(MOST_ITEMS + 1)
        items.size > MOST_ITEMS ? Kernel.raise(RangeError, 'the result has more than a million items') : items
      end

      def opaque(text)
        "{\"$\":#{quote(text)}}"
      end
    end
  end
end
