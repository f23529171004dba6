# cmake -DPROGRAM=... -DTEMPLATE=... -DOUTPUT=... -P manual_page.cmake
# Fills the manual page's @OPTIONS@ from the program's own help, so that the two cannot disagree.
set(OPTIONS "")
foreach(command "" info pose render export check diff run thumbnail)
    execute_process(COMMAND ${PROGRAM} ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" help "${help}")
    string(REPLACE "-" "\\-" help "${help}")
    string(APPEND OPTIONS ".SS rigscope ${command}\n.nf\n${help}.fi\n")
endforeach()
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
