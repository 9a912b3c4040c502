<doxygenlayout version="1.0">
  <navindex>
    <tab type="user" url="../index.html" title="Manual"/>
    <tab type="mainpage" title="Overview"/>
    <tab type="filelist" title="Headers" intro="What each public header declares:"/>
    <tab type="classlist" title="Types" intro="The classes and structs of C++ and C:"/>
    <tab type="namespacelist" title="Namespaces"/>
    <tab type="namespacemembers" title="C++ names" intro="All that is declared in a namespace:"/>
    <tab type="globals" title="C names" intro="All that the C interface declares:"/>
  </navindex>
</doxygenlayout>
