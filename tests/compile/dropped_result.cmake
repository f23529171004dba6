# Shows that a Result which is dropped does not compile with warnings as errors, and that one which is used does.
# Usage: cmake -DCOMPILER=PROGRAM -DINCLUDES=FOLDERS -P dropped_result.cmake
list(TRANSFORM INCLUDES PREPEND -I)

function(compile statement)
    execute_process(COMMAND ${COMPILER} -std=c++23 -Werror -fsyntax-only ${INCLUDES} "-DSTATEMENT=${statement}"
                            ${CMAKE_CURRENT_LIST_DIR}/dropped_result.cpp
                    RESULT_VARIABLE status ERROR_VARIABLE errors)
    set(status ${status} PARENT_SCOPE)
    set(errors "${errors}" PARENT_SCOPE)
endfunction()

compile("if (save() && count().and_then([](int) { return save(); })) return")
if(NOT status EQUAL 0)
    message(SEND_ERROR "A Result that is used does not compile:\n${errors}")
endif()

foreach(statement "save()" "count().and_then([](int) { return count(); })")
    compile("${statement}")
    if(status EQUAL 0 OR NOT errors MATCHES "ignoring return.* value")
        message(SEND_ERROR "`${statement}` was not refused for dropping its Result:\n${errors}")
    endif()
endforeach()
