# frozen_string_literal: true

module CaddieDriver
  using Originals

  # Texts such as 2020-02-29 as Ruby's dates, or as its times.
  module Days
    NOTES = %w[times dates].freeze

    class << self
      # A Date would bring its library along, which is not free, unless the answer has loaded that itself.
      def notes
        return [] unless File.read('kinds.json').include?('"dates":true')

        Object.const_defined?(:Date) ? NOTES : NOTES.first(1)
      end

      def of(value, note)
        return value.map { |item| of(item, note) } if value.is_a?(Array)
        return value unless value.is_a?(String) && value.match?(/\A\d{4}-\d\d-\d\d\z/)

        time = time_of(value) || Kernel.raise(Points::Unfit, 'there is no such day')
        note == 'dates' ? time.to_date : time
      end

      private

      def time_of(text)
        time = Time.utc(*text.split('-'))
        time if time.strftime('%F') == text
      rescue ArgumentError
        nil
      end
    end
  end
end
