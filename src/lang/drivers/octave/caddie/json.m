% JSON. A list is read as a cell, or as a row in a struct if it holds only numbers.
1;

function value = caddie_parse(json)
  pattern = '"(?:[^"\\]++|\\.)*+"|\[[-\d][-+.eE\d, ]*+\]|[][{}]|[-+.\w]++';
  open = {};
  items = {};
  for token = regexp(json, pattern, "match")
    word = token{1};
    if any(strcmp(word, {"[", "{"}))
      open{end + 1} = items;
      items = {};
      continue;
    elseif any(word(1) == "]}")
      value = items;
      if word == "}"
        value = struct("fields", {value});
      end
      items = open{end};
      open(end) = [];
    elseif word(1) == "["
      value = struct("row", caddie_numbers(word(2:end - 1)));
    elseif word(1) == '"'
      value = caddie_unescape(word);
    elseif word(1) == "n"
      value = [];
    elseif any(word(1) == "tf")
      value = word(1) == "t";
    else
      value = caddie_numbers(word);
    end
    items{end + 1} = value;
  end
end

% Doubles, unless only 64-bit integers can hold them. NaN stands for an integer that nothing can hold.
function numbers = caddie_numbers(text)
  numbers = sscanf(text, "%f ,").';
  if any(abs(numbers) >= flintmax()) && all(text != "." & text != "e" & text != "E")
    words = strtrim(ostrsplit(text, ","));
    written = [strjoin(words, " ") " "];
    if !strcmp(sprintf("%.0f ", numbers), written)
      numbers = cellfun(@caddie_integer, words);
      if !strcmp(sprintf("%d ", numbers), written)
        numbers = NaN(size(words));
      end
    end
  end
end

function integer = caddie_integer(word)
  integer = int64(0);
  for digit = word(word != "-") - "0"
    integer = integer * 10 + digit * (1 - 2 * (word(1) == "-"));
  end
end

% caddie writes \u only for control characters.
function text = caddie_unescape(literal)
  [parts, escapes] = regexp(literal(2:end - 1), '\\u....|\\.', "split", "match");
  escapes = cellfun(@do_string_escapes, strrep(escapes, "u00", "x"), "UniformOutput", false);
  text = [[parts; [escapes, {""}]]{:}];
end

function json = caddie_quote(text)
  text = strrep(strrep(text(:).', '\', '\\'), '"', '\"');
  for code = find(any(double(text(text < 32))(:) == 0:31, 1)) - 1
    text = strrep(text, char(code), sprintf('\\u%04x', code));
  end
  if any(text > 127) && !strcmp(__u8_validate__(text), text)
    text = native2unicode(uint8(text), "latin1");
  end
  json = ['"' text '"'];
end

function json = caddie_list(items)
  json = ["[" sprintf("%s,", items{:})(1:end - 1) "]"];
end

function json = caddie_opaque(text)
  json = ['{"$":' caddie_quote(text) "}"];
end

% The numbers of a vector, with commas between them.
function json = caddie_digits(numbers)
  if islogical(numbers)
    json = sprintf("%s,", {"false", "true"}{numbers + 1});
  elseif isinteger(numbers) || all(numbers == fix(numbers) & abs(numbers) < flintmax())
    json = sprintf("%d,", numbers + 0);
  else
    json = regexprep(sprintf("%.17g,", numbers), {'(?<![^,])(-?\d{16,}),', "(-?)Inf", "NaN|NA"}, ...
                     {"$1.0,", '{"\$":"$1Infinity"}', '{"\$":"NaN"}'});
  end
  json = json(1:end - 1);
end

% Octave cannot tell 5 from [5], nor a row from a matrix of one row, so `kind` chooses between them.
function json = caddie_json(value, kind, level = 0)
  if level > 100 || numel(value) > 1e6
    error("the result has more than a million items, or is nested more than 100 deep");
  end
  depth = sum(kind == "[");
  inner = kind(1 + (depth > 0):end - (depth > 0));
  if ischar(value) && ndims(value) == 2 && !(isempty(value) && depth > 0)
    if rows(value) <= 1 && !strcmp(kind, "[text]") && !strcmp(kind, "[[char]]")
      json = caddie_quote(value);
    else
      json = caddie_list(cellfun(@caddie_quote, num2cell(value, 2), "UniformOutput", false));
    end
  elseif !(ischar(value) || iscell(value) || isnumeric(value) || islogical(value))
    json = caddie_other(value, level);
  elseif isempty(value)
    if strcmp(kind, "text")
      json = '""';
    else
      json = caddie_list(repmat({"[]"}, 1, rows(value) * (depth > 1 && rows(value) > 1)));
    end
  elseif iscomplex(value) && any(imag(value(:)))
    json = caddie_opaque(strtrim(disp(value)));
  elseif ndims(value) > 2
    pages = num2cell(value, 1:ndims(value) - 1);
    json = caddie_list(cellfun(@(page) caddie_json(page, inner, level + 1), pages, "UniformOutput", false));
  elseif !isvector(value) || (depth > 1 && !iscell(value))
    lines = num2cell(value, 2);
    json = caddie_list(cellfun(@(line) caddie_json(line, "[any]", level + 1), lines, "UniformOutput", false));
  elseif iscell(value) && isscalar(value) && depth == 0 && !strcmp(kind, "any")
    json = caddie_json(value{1}, kind, level + 1);
  elseif iscell(value)
    json = caddie_list(cellfun(@(item) caddie_json(item, inner, level + 1), value, "UniformOutput", false));
  else
    % Indexing makes a complex number real, if it has no imaginary part.
    json = caddie_digits(full(value(:)));
    if !isscalar(value) || depth > 0
      json = ["[" json "]"];
    end
  end
end

function json = caddie_other(value, level)
  if isstruct(value) && isscalar(value)
    field = @(name) [caddie_quote(name) ":" caddie_json(value.(name), "any", level + 1)];
    json = ["{" strjoin(cellfun(field, fieldnames(value).', "UniformOutput", false), ",") "}"];
  elseif is_function_handle(value)
    json = caddie_opaque("a function");
  else
    json = caddie_opaque(["a " class(value)]);
  end
end
