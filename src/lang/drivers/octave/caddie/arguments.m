% Holding an argument in each of the ways that an answer may expect.
1;

% The ways to hold lists, each with its note and the kinds of argument for which it differs from the first.
% A semicolon there marks a kind in which an argument is given, and not only offered. A bar marks one that
% comes of joining or cutting arguments.
function layouts = caddie_layouts()
  layouts = struct("name", {"rows", "chars", "columns", "cells", "all cells", "complex"}, ...
                   "note", {"", "texts as a char matrix", "column vectors", ...
                            "lists of lists as cells", "lists as cells", "pairs as complex numbers"}, ...
                   "kinds", {"", '\[text|;\[+char', ';\[', ';\[\[', ';\[', '[;|]\[+(int|float)'});
end

function value = caddie_hold(value, layout)
  if isstruct(value) && isfield(value, "fields")
    fields = cellfun(@(field) caddie_hold(field, layout), value.fields, "UniformOutput", false);
    value = cell2struct(fields(2:2:end), fields(1:2:end), 2);
  elseif isstruct(value)
    value = caddie_vector(caddie_hold(value.row, layout), layout);
  elseif iscell(value)
    value = caddie_gather(value, layout);
  elseif isfloat(value) && any(isnan(value))
    error("caddie:unfit", "an integer is too large for Octave");
  end
end

function vector = caddie_vector(vector, layout)
  if strcmp(layout, "columns")
    vector = vector.';
  elseif strcmp(layout, "all cells")
    vector = num2cell(vector);
  elseif strcmp(layout, "complex") && numel(vector) == 2 && isfloat(vector)
    vector = complex(vector(1), vector(2));
  elseif strcmp(layout, "complex")
    error("caddie:unfit", "this list is no complex number");
  end
end

function value = caddie_gather(items, layout)
  if isempty(items)
    value = {[], {}}{1 + any(strcmp(layout, {"cells", "all cells"}))};
    return;
  end
  are_lists = all(cellfun("isclass", items, "struct") | cellfun("isclass", items, "cell"));
  inner = {layout, "rows"}{1 + strcmp(layout, "columns")};
  value = cellfun(@(item) caddie_hold(item, inner), items, "UniformOutput", false);
  widths = cellfun("size", value, 2);
  is_even = all(widths == widths(1)) && all(cellfun("size", value, 1) == 1) && widths(1) > 0;
  is_uniform = all(cellfun("isclass", value, class(value{1})));
  if iscellstr(items) && strcmp(layout, "chars")
    % Padding is the usual way to make a char matrix, but would hide spaces that were there before.
    if !is_even && any(cellfun(@(text) !isempty(text) && text(end) == " ", items))
      error("caddie:unfit", "texts that end in a space cannot be padded");
    end
    value = char(items);
    if is_even && widths(1) == 1 && caddie_is_given("[char]")
      value = value.';
    end
  elseif !are_lists && islogical(value{1}) && is_uniform && is_even
    value = caddie_vector([value{:}], layout);
  elseif are_lists && is_even && is_uniform && !iscell(value{1}) && !strcmp(layout, "cells")
    value = vertcat(value{:});
  elseif strcmp(layout, "columns")
    value = value.';
  end
end

function kinds = caddie_kinds()
  persistent known;
  if isempty(known)
    known = caddie_hold(caddie_parse(fileread("kinds.json")), "all cells");
  end
  kinds = known;
end

function is_given = caddie_is_given(kind)
  is_given = any(cellfun(@(kinds) !isempty(strfind(kinds{1}, kind)), caddie_kinds().arguments));
end
